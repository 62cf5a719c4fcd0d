#pragma once

#include "measure/statistics.hpp"

#include <surefoot/report.hpp>

namespace surefoot::detail {

/// The running sums of a run. They are cheap to copy, and two copies give the span between them.
struct Sums {
    std::uint64_t corrections = 0;
    Mean input_wait_ms;
    Mean provisional;
    Mean remote_delay_ms;
    Mean round_trip_ms;
    Mean down_bytes;
    Mean up_bytes;
};

/// Everything that has been measured so far.
struct Tally : Sums {
    /// Holds the figures that are plain counts.
    Report counted;
    double player_seconds = 0;
    Mean remote_updates;
    Mean nearest_fresh;
    Mean exact_snapshots;
    std::uint64_t shot_hits = 0;
    Histogram correction_m;
    Histogram remote_error_m;

    void add_correction(const Desync& desync);
    /// Adds a point to the timeline, for the span since the last one.
    void end_span(Time now);
    [[nodiscard]] Report report() const;

private:
    Sums span_start_;
};

constexpr double to_milliseconds(Time time) { return to_seconds(time) * 1000; }

} // namespace surefoot::detail
