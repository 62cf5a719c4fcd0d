#pragma once

// How a program's steering plays the built-in bots and input scripts.

#include <surefoot/pilot.hpp>
#include <surefoot/program.hpp>

#include <vector>

namespace surefoot::lab_program {

/// The game's own pilot, or the built-in bots if it has none or the user asked for those. Throws
/// `BadInput` if the program cannot steer them.
PilotInfo choose_pilot(const ProgramInfo& program, const PilotInfo& own, bool built_in);

/// A script that may name the program's buttons. Throws `BadInput`, also if it cannot be steered.
std::vector<CharacterInput> load_script(const ProgramInfo& program, const std::string& path);

} // namespace surefoot::lab_program
