#pragma once

#include <surefoot/character.hpp>
#include <surefoot/report.hpp>
#include <surefoot/token.hpp>

namespace surefoot::lab_program {

struct SwarmOptions {
    std::string address;
    /// With a key, each bot gets a token of its own.
    std::optional<ServerKey> key;
    /// If empty, the bots wander.
    std::vector<CharacterInput> script;
    /// Its seconds count from `launch`.
    Scenario scenario;
    Time launch{};
    /// Ends the run early, a little after every bot has played the script.
    bool ends_with_script = false;
    /// Asked about once a millisecond, with the share of the seconds that has passed.
    std::function<bool(double share_done)> carry_on;
};

/// Runs predicting clients over UDP on this thread, in real time.
Report run_swarm(const SwarmOptions& options);

} // namespace surefoot::lab_program
