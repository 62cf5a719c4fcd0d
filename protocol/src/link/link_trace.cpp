#include "link/link_trace.hpp"

#include <algorithm>
#include <utility>

namespace surefoot {

LinkTrace::LinkTrace(Way up, Way down) : ways{std::move(up), std::move(down)} {
    for (const Way& way : ways) {
        std::vector<Time> delays;
        for (const Delay& row : way.delays) {
            if (row.delay) {
                delays.push_back(*row.delay);
            }
        }
        if (!delays.empty()) {
            const auto middle = delays.begin() + std::ssize(delays) / 2;
            std::nth_element(delays.begin(), middle, delays.end());
            usual_round_trip += *middle;
        }
    }
}

namespace detail {

double trace_start(std::uint64_t seed, std::uint64_t player) {
    constexpr std::uint64_t golden_ratio = 0x9e3779b97f4a7c15U;
    constexpr std::uint64_t players_a_seed = 4096;
    const std::uint64_t share = ((seed - 1) * players_a_seed + player) * golden_ratio;
    return static_cast<double>(share >> 11U) * 0x1p-53;
}

// Both ways skip the same time, so that they stall together where the real link did.
TracePlayer::TracePlayer(std::shared_ptr<const LinkTrace> trace, Direction direction,
                         double start_share)
    : trace_(std::move(trace)), way_(&trace_->ways[static_cast<std::size_t>(direction)]),
      start_(from_seconds(to_seconds(trace_->ways[0].length) * start_share)) {}

std::optional<Time> TracePlayer::delay(Time now, std::size_t bytes) {
    now = start_ + std::max(now, Time{});
    if (!way_->turns.empty()) {
        return wait_for_turns(now, bytes);
    }
    const Time moment = now % way_->length;
    const auto next =
        std::partition_point(way_->delays.begin(), way_->delays.end(),
                             [moment](const LinkTrace::Delay& row) { return row.from <= moment; });
    const std::optional<Time> taken = std::prev(next)->delay;
    // So slow a packet lay in a queue, which keeps order, as do those that come with the queue's
    // last. Otherwise the steps between a stall's rows would shuffle its burst.
    constexpr Time queued_past = std::chrono::milliseconds(100);
    if (taken &&
        (*taken > usual_round_trip() + queued_past ||
         (now + *taken < queue_empties_at_ && now + *taken > queue_empties_at_ - queued_past))) {
        queue_empties_at_ = std::max(queue_empties_at_, now + *taken);
        return queue_empties_at_ - now;
    }
    return taken;
}

std::optional<Time> TracePlayer::wait_for_turns(Time now, std::size_t bytes) {
    // A trace that is slower than the traffic must not fill the memory.
    constexpr Time longest_queue = std::chrono::seconds(60);
    const std::vector<Time>& turns = way_->turns;
    if (time_of(turn_) < now) {
        // A round's last turn is at its very end, so that moment still belongs to it.
        const std::int64_t round = (now - Time(1)) / way_->length;
        const auto next = std::lower_bound(turns.begin(), turns.end(), now - round * way_->length);
        turn_ = round * std::ssize(turns) + (next - turns.begin());
        bytes_left_ = LinkTrace::turn_bytes;
    }
    if (time_of(turn_) - now > longest_queue) {
        return std::nullopt;
    }
    for (; bytes > bytes_left_; ++turn_) {
        bytes -= std::exchange(bytes_left_, LinkTrace::turn_bytes);
    }
    bytes_left_ -= bytes;
    return time_of(turn_) - now;
}

Time TracePlayer::time_of(std::int64_t turn) const {
    const std::int64_t count = std::ssize(way_->turns);
    return turn / count * way_->length + way_->turns[turn % count];
}

} // namespace detail
} // namespace surefoot
