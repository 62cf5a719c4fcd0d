#pragma once

// What a scenario may hold, and what its phases mean.

#include <surefoot/scenario.hpp>

#include <array>
#include <string_view>

namespace surefoot::detail {

inline constexpr int max_lab_players = 4000;
inline constexpr double min_run_seconds = 0.001;
inline constexpr double max_run_seconds = 30 * 24 * 3600;
inline constexpr double max_drift_percent = 90;
inline constexpr std::size_t max_phases = 10'000;

/// One number of a link, under the name of its flag and its key in a scenario file.
struct LinkKey {
    std::string_view name;
    double Link::*in_link;
    std::optional<double> Phase::*in_phase;
    double min;
    double max;
};

inline constexpr std::array<LinkKey, 5> link_keys{{
    {"rtt", &Link::rtt_ms, &Phase::rtt_ms, 0, 5000},
    {"jitter", &Link::jitter_ms, &Phase::jitter_ms, 0, 2000},
    {"loss", &Link::loss_percent, &Phase::loss_percent, 0, 100},
    {"burst", &Link::burst, &Phase::burst, 1, 1000},
    {"duplicate", &Link::duplicate_percent, &Phase::duplicate_percent, 0, 100},
}};

/// Throws `BadInput` for any setting out of range.
void check_scenario(const Scenario& scenario);

/// Cuts the link `up`, `down` or `both` ways. False for any other word.
[[nodiscard]] bool set_outage(Phase& phase, std::string_view direction);

/// A scenario's link as time passes.
class LinkSchedule {
public:
    explicit LinkSchedule(const Scenario& scenario) : scenario_(scenario) { advance({}); }

    /// Returns whether a phase has started or ended since the last call.
    bool advance(Time now);
    /// Keeps the link as it is from now on, except that packets get through.
    void end_outages();
    [[nodiscard]] const Link& link() const { return link_; }

private:
    const Scenario& scenario_;
    Link link_;
    double next_change_ = 0;
};

} // namespace surefoot::detail
