#pragma once

#include <surefoot/scenario.hpp>

namespace surefoot::detail {

/// Each bot's link as a scenario's time passes.
class LinkSchedule {
public:
    explicit LinkSchedule(const Scenario& scenario) : scenario_(scenario) { advance({}); }

    /// Returns whether a phase has started or ended since the last call.
    bool advance(Time now);
    /// Keeps the links as they are from now on, except that packets get through.
    void end_outages();

    [[nodiscard]] const Link& link(int bot) const;
    /// For a bot that starts to connect at `start`. Its stalls end with the scenario.
    [[nodiscard]] LinkTimeline timeline(int bot, Time start = {}) const;
    /// Whether it is one of those that `Scenario::lagged` leaves a clean link.
    [[nodiscard]] bool is_spared(int bot) const;

private:
    /// Null if it has none.
    [[nodiscard]] const PlayerLink* own_link(int bot) const;

    const Scenario& scenario_;
    Link link_;
    double next_change_ = 0;
};

} // namespace surefoot::detail
