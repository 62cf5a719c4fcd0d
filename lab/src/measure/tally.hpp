#pragma once

#include "measure/statistics.hpp"

#include <surefoot/report.hpp>

namespace surefoot::detail {

/// The running sums that a timeline is made from. Two copies give the span between them.
struct Sums {
    std::uint64_t corrections = 0;
    Mean input_wait_ms;
    Mean provisional;
    Mean remote_delay_ms;
    Mean round_trip_ms;
    Mean down_bytes;
    Mean up_bytes;

    void add(const Sums& other);
    /// The point for the span from `start` to these, which ends `now`.
    [[nodiscard]] TimelinePoint since(const Sums& start, Time now) const;
};

/// Everything that has been measured so far, of one player or of several.
struct Tally : Sums {
    /// Holds the figures that are plain counts.
    Report counted;
    double player_seconds = 0;
    double corrected_m = 0;
    Mean remote_updates;
    Mean remotes_in_view;
    Mean nearest_fresh;
    std::uint64_t shot_hits = 0;
    Histogram correction_m;
    Histogram remote_error_m;
    Histogram clean_remote_error_m;

    void add_correction(const Desync& desync);
    void add(const Tally& other);
    [[nodiscard]] Report report() const;
};

/// Puts a run's report together from its players' tallies.
class ReportBuilder {
public:
    /// In order of bots.
    void add(PlayerId player, const Tally& tally);
    [[nodiscard]] Report report() const;

private:
    Tally total_;
    std::vector<PlayerReport> each_player_;
};

constexpr double to_milliseconds(Time time) { return to_seconds(time) * 1000; }

} // namespace surefoot::detail
