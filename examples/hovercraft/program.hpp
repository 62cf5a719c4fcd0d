#pragma once

#include "hovercraft.hpp"

#include <surefoot/program.hpp>

#include <cmath>

/// Forward is the throttle, and sideways is the rudder.
inline HovercraftInput steer(const surefoot::CharacterInput& controls, const HovercraftState&) {
    const auto lever = [](float tilt) { return static_cast<std::int8_t>(std::lround(tilt * 100)); };
    return {.throttle = lever(controls.move_y()),
            .rudder = lever(-controls.move_x()),
            .boost = (controls.buttons & surefoot::button::game(0)) != 0};
}

inline surefoot::Program<Hovercraft> hovercraft_program() {
    surefoot::Program<Hovercraft> program;
    program.profile = "craft.toml";
    program.add_button("boost", surefoot::button::game(0), {"space", "pad-a"});
    program.set_steering(steer);
    return program;
}
