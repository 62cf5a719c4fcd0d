#pragma once

#include "grapple.hpp"

#include <surefoot/program.hpp>

inline surefoot::Program<Grapple> grapple_program() {
    surefoot::Program<Grapple> program;
    program.add_button("hook", hook_button, {"mouse-right", "pad-left-trigger"});
    return program;
}

/// Wanders, looks up, and holds the hook for one second in two.
inline constexpr auto grappler = [](const auto& turn, const auto& /*client*/) {
    surefoot::CharacterInput input = turn.wander;
    input.set_view(input.yaw(), 15);
    input.buttons |= (turn.tick.number + 15 * turn.bot) % 120 < 60 ? hook_button : 0;
    return input;
};
