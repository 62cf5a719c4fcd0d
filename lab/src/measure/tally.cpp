#include "measure/tally.hpp"

#include <algorithm>

namespace surefoot::detail {

void Tally::add_correction(const Desync& desync) {
    ++corrections;
    correction_m.add(desync.distance);
    if (!counted.first_desync) {
        counted.first_desync = desync;
    }
    switch (desync.cause) {
    case DesyncCause::late_input: ++counted.corrections_late_input; break;
    case DesyncCause::contact: ++counted.corrections_contact; break;
    case DesyncCause::server_action: ++counted.corrections_server_action; break;
    case DesyncCause::nondeterminism: ++counted.corrections_nondeterminism; break;
    }
}

void Tally::end_span(Time now) {
    const Sums& start = span_start_;
    if (down_bytes.weight > start.down_bytes.weight) {
        counted.timeline.push_back({
            .seconds = to_seconds(now),
            .round_trip_ms = round_trip_ms.since(start.round_trip_ms),
            .remote_delay_ms = remote_delay_ms.since(start.remote_delay_ms),
            .input_wait_ms = input_wait_ms.since(start.input_wait_ms),
            .provisional_percent = 100 * provisional.since(start.provisional),
            .corrections = corrections - start.corrections,
            .down_bytes_per_client_s = down_bytes.since(start.down_bytes),
            .up_bytes_per_client_s = up_bytes.since(start.up_bytes),
        });
        span_start_ = *this;
    }
}

Report Tally::report() const {
    Report made = counted;
    made.corrections = corrections;
    made.corrections_per_player_minute =
        Mean{static_cast<double>(corrections), player_seconds / 60}.value();
    made.correction_m_p99 = correction_m.percentile(0.99);
    made.correction_m_max = correction_m.max();
    made.input_wait_ms_mean = input_wait_ms.value();
    made.provisional_share = provisional.value();
    made.remote_updates_per_snapshot = remote_updates.value();
    made.nearest16_fresh_share = nearest_fresh.value();
    made.remote_error_m_p99 = remote_error_m.percentile(0.99);
    made.remote_delay_ms_mean = remote_delay_ms.value();
    made.exact_snapshot_share = exact_snapshots.value();
    made.down_bytes_per_client_s = down_bytes.value();
    made.up_bytes_per_client_s = up_bytes.value();
    made.shot_hit_share =
        Mean{static_cast<double>(shot_hits), static_cast<double>(made.shots)}.value();
    std::sort(made.final.begin(), made.final.end(),
              [](const FinalPosition& a, const FinalPosition& b) { return a.player < b.player; });
    return made;
}

} // namespace surefoot::detail
