#pragma once

#include <surefoot/link.hpp>

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

namespace surefoot {

/// A span of a run in which every player's link is different. What it leaves unset stays as it
/// was, and where phases overlap, the later one in the list wins.
struct Phase {
    /// Shown in the HTML report.
    std::string name{};
    /// When it starts, in seconds from the start of the run.
    double at = 0;
    /// How long it lasts.
    double seconds = std::numeric_limits<double>::infinity();
    /// Each of these replaces the member of `Link` with its name.
    std::optional<double> rtt_ms{}, jitter_ms{}, loss_percent{}, burst{}, duplicate_percent{};
    /// Nothing reaches the server.
    bool uplink_down = false;
    /// Nothing reaches the clients.
    bool downlink_down = false;
};

/// The range that one figure of a report must lie in, ends included.
struct Limit {
    /// The figure's name in `surefoot-lab sim --json`.
    std::string field;
    double min = -std::numeric_limits<double>::infinity();
    double max = std::numeric_limits<double>::infinity();
};

/// Who plays, for how long, over what link, and what counts as a pass. It suits any game.
struct Scenario {
    /// The title of the HTML report.
    std::string name{};
    /// A line under the title.
    std::string description{};
    /// From 1 to 4,000.
    int players = 16;
    /// From the start, joining included; up to 30 days.
    double seconds = 60;
    /// Seeds the link, the clocks and the wandering.
    std::uint64_t seed = 1;
    /// Client clocks are spread evenly from this much fast, the first bot's, to this much slow,
    /// the last one's. From -90 to 90.
    double drift_percent = 0;
    /// Each player's link outside the phases.
    Link link{};
    /// Up to 10,000.
    std::vector<Phase> phases{};
    /// Those that a run misses are listed in `Report::misses`.
    std::vector<Limit> limits{};
};

/// Loads `lan`, `broadband`, `wifi`, `mobile`, `satellite`, `outage`, or a `.toml` file. Throws
/// `BadInput`, naming the file, line and key.
[[nodiscard]] Scenario load_scenario(const std::string& name_or_path);

} // namespace surefoot
