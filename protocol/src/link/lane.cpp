#include "link/lane.hpp"

#include "link/link_settings.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

/// What IPv4 and UDP add to a payload.
constexpr std::size_t header_bytes = 28;

struct OneWay {
    bool is_cut;
    double delay_ms, jitter_ms, loss_percent, kbit_s;
};

OneWay up_of(const Link& link) {
    return {link.uplink_down, link.up_delay_ms, link.up_jitter_ms, link.up_loss_percent,
            link.up_kbit_s};
}

OneWay down_of(const Link& link) {
    return {link.downlink_down, link.down_delay_ms, link.down_jitter_ms, link.down_loss_percent,
            link.down_kbit_s};
}

} // namespace

Lane::Lane(const Link& link, Direction direction, std::uint64_t seed, std::uint64_t client,
           const LinkTimeline& timeline)
    : direction_(direction), random_(seed, client * 2 + static_cast<std::uint64_t>(direction)) {
    check_timeline(timeline);
    if (timeline.trace) {
        trace_.emplace(timeline.trace, direction, timeline.trace_start);
    }
    add_stalls(timeline.stalls);
    set_link(link);
}

void Lane::add_stalls(const std::vector<Stall>& stalls) {
    std::vector<Span> spans;
    for (const Stall& stall : stalls) {
        if (direction_ == Direction::to_server ? stall.up : stall.down) {
            spans.push_back({from_seconds(stall.at), from_seconds(stall.at + stall.seconds)});
        }
    }
    std::sort(spans.begin(), spans.end(), [](Span a, Span b) { return a.end > b.end; });
    for (const Span& span : spans) {
        if (!stalls_.empty() && span.end >= stalls_.back().start) {
            stalls_.back().start = std::min(stalls_.back().start, span.start);
        } else {
            stalls_.push_back(span);
        }
    }
}

void Lane::set_link(const Link& link) {
    check_link(link);
    const OneWay way = direction_ == Direction::to_server ? up_of(link) : down_of(link);
    down_ = way.is_cut;
    delay_seconds_ = link.rtt_ms / 2000 + way.delay_ms / 1000;
    jitter_seconds_ = (link.jitter_ms + way.jitter_ms) / 1000;
    duplicate_chance_ = link.duplicate_percent / 100;
    const double loss = std::min(link.loss_percent + way.loss_percent, 100.0) / 100;
    set_losses(loss, link.burst);
    seconds_per_byte_ = way.kbit_s > 0 ? 8 / (way.kbit_s * 1000) : 0;
    longest_queue_ = from_seconds(link.queue_ms / 1000);
    round_trip_ = from_seconds((link.rtt_ms + 2 * link.jitter_ms + link.up_delay_ms +
                                link.down_delay_ms + link.up_jitter_ms + link.down_jitter_ms) /
                               1000) +
                  (trace_ ? trace_->usual_round_trip() : Time{});
    clear_ = !down_ && delay_seconds_ == 0 && jitter_seconds_ == 0 && loss == 0 &&
             duplicate_chance_ == 0 && seconds_per_byte_ == 0 && stalls_.empty() && !trace_;
}

// Gilbert's two states. Where no chain has both the rate and so short a run, the rate wins.
void Lane::set_losses(double rate, double mean_run) {
    if (mean_run == 1 || rate == 0 || rate == 1) {
        loss_after_arrival_ = loss_after_loss_ = rate;
        return;
    }
    const double run_ends = std::min(1 / mean_run, (1 - rate) / rate);
    loss_after_loss_ = 1 - run_ends;
    loss_after_arrival_ = run_ends * rate / (1 - rate);
}

Fate Lane::next_fate(Time now, std::size_t bytes) {
    last_was_lost_ = random_.chance(last_was_lost_ ? loss_after_loss_ : loss_after_arrival_);
    if (last_was_lost_ || down_) {
        return {};
    }
    const Time released = end_of_stall(now);
    const std::optional<Time> departure = pass_bottleneck(released, bytes + header_bytes);
    const std::optional<Time> traced =
        departure && trace_ ? trace_->delay(now, bytes + header_bytes) : Time{};
    if (!departure || !traced) {
        return {};
    }
    last_departure_ = *departure;

    Fate fate;
    fate.copies = random_.chance(duplicate_chance_) ? 2 : 1;
    // What a stall has held leaves all at once, and jitter would shuffle seconds of packets.
    std::generate_n(fate.delays.begin(), fate.copies,
                    [&] { return *departure - now + *traced + next_delay(released == now); });
    if (fate.copies == 2 && fate.delays[1] < fate.delays[0]) {
        std::swap(fate.delays[0], fate.delays[1]);
    }
    return fate;
}

Time Lane::end_of_stall(Time now) {
    while (!stalls_.empty() && stalls_.back().end <= now) {
        stalls_.pop_back();
    }
    return !stalls_.empty() && stalls_.back().start <= now ? stalls_.back().end : now;
}

/// When the packet's last bit has left, or nothing if the queue is full.
std::optional<Time> Lane::pass_bottleneck(Time now, std::size_t bytes) {
    if (seconds_per_byte_ == 0) {
        return now;
    }
    if (bottleneck_free_at_ - now > longest_queue_) {
        return std::nullopt;
    }
    bottleneck_free_at_ = std::max(bottleneck_free_at_, now) +
                          from_seconds(seconds_per_byte_ * static_cast<double>(bytes));
    return bottleneck_free_at_;
}

Time Lane::next_delay(bool jitters) {
    const double jitter = random_.between(-jitter_seconds_, jitter_seconds_);
    return from_seconds(std::max(0.0, delay_seconds_ + (jitters ? jitter : 0)));
}

} // namespace surefoot::detail
