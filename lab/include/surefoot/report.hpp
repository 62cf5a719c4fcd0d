#pragma once

#include <surefoot/client.hpp>
#include <surefoot/scenario.hpp>

namespace surefoot {

/// Where one player ended.
struct FinalPosition {
    PlayerId player = PlayerId::none;
    /// The newest prediction of the run.
    Position predicted;
    Tick predicted_tick;
    /// The newest state of the run that the server confirmed.
    Position server;
    Tick server_tick;
};

/// One short span of a run, as means over its players.
struct TimelinePoint {
    /// When the span ended.
    double seconds = 0;
    /// As the clients measured it.
    double round_trip_ms = 0;
    double remote_delay_ms = 0;
    double input_wait_ms = 0;
    /// Of the snapshots that were sent in this span.
    double loss_percent = 0;
    /// Of player ticks.
    double provisional_percent = 0;
    /// Of all players together.
    std::uint64_t corrections = 0;
    double down_bytes_per_client_s = 0;
    double up_bytes_per_client_s = 0;
};

/// A number that a game's rules have counted.
struct GameCounter {
    /// Its name in the rules, and where it stood at the end.
    std::string name;
    double value = 0;
};

struct PlayerReport;

/// What a run measured, over all players and leaving out each one's first two seconds. A mean,
/// share or percentile of nothing is 0. Percentiles are rounded up, by less than 1%.
struct Report {
    /// Players connected at the end.
    std::uint64_t players = 0;
    /// Players who had joined and were disconnected.
    std::uint64_t drops = 0;
    /// Ticks that the players predicted.
    std::uint64_t player_ticks = 0;
    /// Ticks that they jumped over, as after a stall, without being asked for an input.
    std::uint64_t skipped_ticks = 0;

    /// Confirmed states that differed, in any bit, from the prediction for their tick.
    std::uint64_t corrections = 0;
    /// The corrections with each `DesyncCause`.
    std::uint64_t corrections_late_input = 0, corrections_contact = 0,
                  corrections_server_action = 0, corrections_nondeterminism = 0;
    /// For each minute of predicted ticks.
    double corrections_per_player_minute = 0;
    /// How far corrections moved a player, in metres.
    double correction_m_p99 = 0, correction_m_max = 0;
    /// The first of the corrections.
    std::optional<Desync> first_desync;

    /// Button presses that were made, and that the server confirmed, over the same ticks.
    std::uint64_t presses_sent = 0, presses_run = 0;
    /// How long an input lay at the server before its tick. A late one counts as 0.
    double input_wait_ms_mean = 0;
    /// The share of player ticks that the server first ran on a guess.
    double provisional_share = 0;

    /// How many other players a received snapshot brought up to date.
    double remote_updates_per_snapshot = 0;
    /// How often each of a player's 16 nearest others was in a snapshot that it received.
    double nearest16_fresh_share = 0;
    /// From a remote player as drawn to where it finally was at the drawn time, in metres.
    double remote_error_m_p99 = 0;
    /// How far the drawn time is behind the server's clock.
    double remote_delay_ms_mean = 0;
    /// The share of snapshots that held their owner's exact state.
    double exact_snapshot_share = 0;
    /// UDP payload that a client received, and that it sent.
    double down_bytes_per_client_s = 0, up_bytes_per_client_s = 0;

    /// Shots that the bots fired; see `LabOptions::shots`.
    std::uint64_t shots = 0;
    /// The share of them that hit the player they were aimed at.
    double shot_hit_share = 0;

    /// Each player who had a body, in order of joining.
    std::vector<FinalPosition> final;
    /// The run in at most 400 spans.
    std::vector<TimelinePoint> timeline;
    /// A line for each bot that could not join or was dropped, with the reason.
    std::vector<std::string> lost_bots;
    /// A line for each of the scenario's limits that was missed. If it is empty, the run passed.
    std::vector<std::string> misses;

    /// The distances of all corrections, added up, for each minute of predicted ticks. A teleport
    /// or a respawn counts as 0.
    double corrected_m_per_player_minute = 0;
    /// The mean number of other players that a client draws.
    double remotes_in_view = 0;
    /// As the clients measured it.
    double round_trip_ms_mean = 0;
    /// `remote_error_m_p99` among the players whom `Scenario::lagged` leaves a clean link.
    double clean_remote_error_m_p99 = 0;
    /// What `LabOptions::counters` gave at the end.
    std::vector<GameCounter> game;
    /// One for each bot, in order.
    std::vector<PlayerReport> each_player;
};

/// What a run measured of one bot.
struct PlayerReport {
    /// Counted from 0.
    int bot = 0;
    /// `PlayerId::none` if it never joined.
    PlayerId player = PlayerId::none;
    /// Those about other players are of what this one drew. It has no timeline, misses, counters
    /// or `exact_snapshot_share`.
    Report figures;
};

/// The figures as a table, with the first correction, the lost bots and the misses.
[[nodiscard]] std::string to_string(const Report& report);

/// One self-contained page, with plots of delay, loss, corrections and bytes over time.
[[nodiscard]] std::string to_html(const Report& report, const Scenario& scenario);

} // namespace surefoot
