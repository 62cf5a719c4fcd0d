#pragma once

#include <surefoot/link.hpp>

#include <cstdint>
#include <limits>
#include <memory>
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
    /// What goes to the server, and what goes to the clients, is held until the phase ends.
    bool uplink_stalled = false;
    bool downlink_stalled = false;
    /// Each of these replaces the member of `Link` with its name.
    std::optional<double> up_delay_ms{}, down_delay_ms{}, up_jitter_ms{}, down_jitter_ms{},
        up_loss_percent{}, down_loss_percent{}, up_kbit_s{}, down_kbit_s{}, queue_ms{};
};

/// A link that some players have in place of the scenario's link, trace and phases.
struct PlayerLink {
    /// How many players have it.
    int count = 1;
    /// What each of them has.
    Link link{};
    /// Played on top of `link`. It may be null.
    std::shared_ptr<const LinkTrace> trace{};
};

/// How the built-in bots play.
enum class BotStyle : std::uint8_t {
    /// As a `Wanderer`.
    wander,
    /// As people in a duel, with quick strafes and flicks of the aim that no guess foresees.
    duel,
};

/// The range that one figure of a report must lie in, ends included.
struct Limit {
    /// The figure's name in `surefoot-lab sim --json`, or `game.NAME` for a game's counter.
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
    /// A recorded link, played on top of `link`. Each player starts at another moment of it. It
    /// may be null.
    std::shared_ptr<const LinkTrace> trace{};
    /// If set, only so many bots, from the first on, get `link`, `trace` and `phases`. The rest
    /// have a clean 30 ms.
    std::optional<int> lagged{};
    /// The first bots take these, in order, whatever `lagged` says.
    std::vector<PlayerLink> player_links{};
    /// What `BotTurn::wander` holds.
    BotStyle bots = BotStyle::wander;
};

/// Loads `lan`, `broadband`, `wifi`, `mobile`, `satellite`, `outage`, `stalls`, `congested`, or a
/// `.toml` file. Throws `BadInput`, naming the file, line and key.
[[nodiscard]] Scenario load_scenario(const std::string& name_or_path);

} // namespace surefoot
