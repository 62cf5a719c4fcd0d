#pragma once

#include <surefoot/report.hpp>

namespace surefoot::detail {

/// Counts the snapshots that never reached their clients, by the span in which they were sent.
class SnapshotLoss {
public:
    /// By `now` the server had run `tick`, and sent `sent` snapshots in all.
    void end_span(Time now, Tick tick, std::uint64_t sent);
    void received(Tick tick);
    /// Call it once the link has drained.
    void fill_in(std::vector<TimelinePoint>& timeline) const;

private:
    struct Span {
        double end_seconds = 0;
        Tick last_tick;
        std::uint64_t sent = 0;
        std::uint64_t received = 0;
    };

    std::vector<Span> ended_;
    std::uint64_t sent_before_ = 0;
    std::uint64_t received_since_ = 0;
};

} // namespace surefoot::detail
