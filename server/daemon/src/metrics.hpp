#pragma once

#include "rules_host.hpp"

#include <surefoot/server.hpp>
#include <surefoot/udp.hpp>

namespace surefoot::server_program {

/// The daemon's figures at the end of a tick.
struct Readings {
    int players = 0;
    int spectators = 0;
    /// These three are counted once a second.
    int late_players = 0;
    int away_players = 0;
    double worst_lateness_seconds = 0;
    ServerStats game;
    UdpServerStats network;
    Traffic traffic;
    bool is_recording = false;
    std::uint64_t recording_bytes = 0;
    std::uint64_t profiles_accepted = 0;
    std::uint64_t profiles_refused = 0;
};

/// The tick thread updates it without allocating, and any thread may read it.
class Metrics {
public:
    Metrics();
    ~Metrics();

    void observe_tick(Time work);
    void update(const Readings& readings, const detail::RulesHost& rules);
    /// In Prometheus's text format.
    [[nodiscard]] std::string text() const;

private:
    class Instruments;
    std::unique_ptr<Instruments> instruments_;
};

} // namespace surefoot::server_program
