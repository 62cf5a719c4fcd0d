#pragma once

// A game's dedicated server, with everything that `surefoot-server` has:
//
//     int main(int argc, char** argv) {
//         return surefoot::server_main(argc, argv, my_program(), add_rules);
//     }
//
// The rules may set any hook. One that throws is logged, and the game goes on. They should leave
// `record` and `update` to the daemon.

#include <surefoot/program.hpp>
#include <surefoot/rules.hpp>

#include <type_traits>

namespace surefoot {

/// The same as `server_main`, for a game that is described at run time.
int raw_server_main(int argc, const char* const* argv, const ProgramInfo& program,
                    const RulesInfo& rules = {});

/// Reads the command line, serves until there is a reason to stop, and returns the exit code. Call
/// it before any thread starts, since it takes over the signals and may go to the background.
template <class Game>
int server_main(int argc, const char* const* argv, const Program<Game>& program,
                const std::type_identity_t<Rules<Game>>& rules = {}) {
    return raw_server_main(argc, argv, program, rules);
}

/// The same, for a game whose programs need no more than the defaults.
template <class Game>
int server_main(int argc, const char* const* argv,
                const std::type_identity_t<Rules<Game>>& rules = {}) {
    return raw_server_main(argc, argv, Program<Game>(), rules);
}

} // namespace surefoot
