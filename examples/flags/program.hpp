#pragma once

#include "game.hpp"

#include <surefoot/program.hpp>

namespace flags {

inline Program<Flags> program() {
    Program<Flags> result;
    result.description = "Capture the flag, with rifles and rockets.";
    result.level = "forts.gltf";
    result.max_spectators = 8;
    result.add_button("rocket", rocket_button, {"mouse-right", "q", "pad-left-trigger"});
    return result;
}

} // namespace flags
