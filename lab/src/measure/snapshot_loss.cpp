#include "measure/snapshot_loss.hpp"

#include "measure/statistics.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::detail {

void SnapshotLoss::end_span(Time now, Tick tick, std::uint64_t sent) {
    ended_.push_back({to_seconds(now), tick, sent - std::exchange(sent_before_, sent),
                      std::exchange(received_since_, 0)});
}

void SnapshotLoss::received(Tick tick) {
    const auto span = std::partition_point(ended_.begin(), ended_.end(),
                                           [&](const Span& one) { return one.last_tick < tick; });
    ++(span != ended_.end() ? span->received : received_since_);
}

void SnapshotLoss::fill_in(std::vector<TimelinePoint>& timeline) const {
    auto point = timeline.begin();
    for (const Span& span : ended_) {
        if (point != timeline.end() && point->seconds == span.end_seconds) {
            const auto sent = static_cast<double>(span.sent);
            (point++)->loss_percent =
                100 * Mean{sent - static_cast<double>(span.received), sent}.value();
        }
    }
}

} // namespace surefoot::detail
