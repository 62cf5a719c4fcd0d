#pragma once

// A game's own lab, with every command of `surefoot-lab`:
//
//     int main(int argc, char** argv) {
//         return surefoot::lab_main(argc, argv, my_program(), add_rules, MyBot{});
//     }

#include <surefoot/pilot.hpp>
#include <surefoot/program.hpp>
#include <surefoot/rules.hpp>

#include <type_traits>

namespace surefoot {

/// Runs the command that the arguments name, for a game that is described at run time, and returns
/// the exit code. `sim` runs the rules and reports their counters. Without a pilot, the bots are
/// the built-in ones, steered by the program.
int lab_main(int argc, char** argv, const ProgramInfo& program, const RulesInfo& rules = {},
             const PilotInfo& pilot = {});

/// The same for a game type. A function converts to `rules`, and one to `pilot`.
template <class Game>
int lab_main(int argc, char** argv, const Program<Game>& program,
             const std::type_identity_t<Rules<Game>>& rules = {},
             const std::type_identity_t<Pilot<Game>>& pilot = {}) {
    return lab_main(argc, argv, static_cast<const ProgramInfo&>(program), rules, pilot);
}

} // namespace surefoot
