#pragma once

#include <surefoot/pilot.hpp>
#include <surefoot/program.hpp>
#include <surefoot/report.hpp>
#include <surefoot/udp.hpp>

namespace surefoot::lab_program {

struct SwarmOptions {
    const ProgramInfo* program = nullptr;
    std::string address;
    /// With a key, each bot gets a token of its own.
    std::optional<ServerKey> key;
    PilotInfo pilot;
    /// If it is not empty, it takes the place of the pilot.
    std::vector<CharacterInput> script;
    /// Its seconds count from `launch`.
    Scenario scenario;
    Time launch{};
    /// Ends the run early, a little after every bot has played the script.
    bool ends_with_script = false;
    /// Asked about once a millisecond, with the share of the seconds that has passed.
    std::function<bool(double share_done)> carry_on;
    /// If set, the first bot records its link, and this gets its connection at the end.
    std::function<void(const UdpClient&)> on_link_recorded;
};

/// Runs predicting clients over UDP on this thread, in real time.
Report run_swarm(const SwarmOptions& options);

} // namespace surefoot::lab_program
