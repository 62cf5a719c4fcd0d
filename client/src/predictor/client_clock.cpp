#include "predictor/client_clock.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

constexpr double max_dilation = 0.1;

/// The change of pace that closes a gap: gently while it is only noise, and fast when it is real.
double dilation_for(double gap) {
    constexpr double noise = 0.015;
    return gap + 5 * (gap - std::clamp(gap, -noise, noise));
}

Time bounded_time(double seconds) { return from_seconds(std::clamp(seconds, -1e9, 1e9)); }

} // namespace

ClientClock::ClientClock(int tick_rate, int snapshot_rate, Tick first, Time now)
    : tick_length_(1.0 / tick_rate), snapshot_interval_(1.0 / snapshot_rate), first_(first),
      start_(now), paced_length_(tick_length_), sight_{first, first} {}

void ClientClock::set_now(Time now) {
    const double seconds = std::max(now_, to_seconds(now - start_));
    elapsed_ = seconds - now_;
    now_ = seconds;
}

void ClientClock::input_arrived(Tick tick, Time sent, Time early, Tick predicted) {
    const bool is_first = !is_synchronized();
    uplink_.add(server_seconds(tick), to_seconds(sent + early - start_));
    if (is_first) {
        next_due_ = mark(predicted + 1);
    }
}

void ClientClock::snapshot_arrived(Tick tick) { downlink_.add(server_seconds(tick), now_); }

void ClientClock::count_snapshots(std::int64_t received, std::int64_t expected) {
    // An outage says little about the loss after it, so a long gap counts as a short one.
    constexpr double longest_gap = 10;
    constexpr double remembered = 150;
    const double counted = std::min(static_cast<double>(expected), longest_gap);
    snapshots_counted_ = std::clamp(snapshots_counted_ + counted, 30.0, remembered);
    loss_ += (counted - static_cast<double>(received) - loss_ * counted) / snapshots_counted_;
    loss_ = std::clamp(loss_, 0.0, 1.0);
}

double ClientClock::round_trip() const {
    return std::max(0.0, now_ - uplink_.local_at(downlink_.server_at(now_)));
}

Time ClientClock::time_to_answer() const {
    return bounded_time(round_trip() + snapshot_interval_ +
                        2 * (uplink_.jitter() + downlink_.jitter()));
}

double ClientClock::margin() const {
    // Loss needs time for the next packet's copy. It is measured on the way down.
    return 0.003 + 2 * uplink_.jitter() + std::min(loss_, 0.3) * 2 * tick_length_;
}

double ClientClock::mark(Tick tick) const {
    return uplink_.local_at(server_seconds(tick)) - margin() - tardiness_;
}

TickCount ClientClock::margin_ticks() const {
    return static_cast<TickCount>((margin() + tardiness_ + 2 * uplink_.jitter()) / tick_length_) +
           2;
}

TickCount ClientClock::ticks_due(Tick predicted) {
    const double too_far = std::max(0.167, 4 * tick_length_);
    if (is_synchronized() && std::abs(mark(predicted + 1) - next_due_) > too_far) {
        next_due_ = mark(predicted + 1);
    }
    if (now_ < next_due_) {
        return 0;
    }
    return static_cast<TickCount>(std::min((now_ - next_due_) / paced_length_, 1e6)) + 1;
}

void ClientClock::ran(Tick predicted, TickCount count) {
    constexpr double longest_frame = 0.1;
    if (now_ - next_due_ < longest_frame) {
        tardiness_ += (now_ - next_due_ - tardiness_) / 32;
    }
    last_due_ = next_due_ + static_cast<double>(count - 1) * paced_length_;
    const double wanted =
        is_synchronized() ? uplink_.drift() + dilation_for(mark(predicted) - last_due_) : 0;
    paced_length_ = tick_length_ * (1 + std::clamp(wanted, -max_dilation, max_dilation));
    next_due_ = last_due_ + paced_length_;
}

Time ClientClock::next_tick_time() const {
    // Never in the past, where a caller would spin while prediction waits for the server.
    const double due = next_due_ > now_ ? next_due_ : now_ + tick_length_;
    return start_ + bounded_time(std::min(due, now_ + 0.1)) + Time(1);
}

double ClientClock::interpolation_delay() const {
    // Room for as many losses in a row as happen more than once in a hundred snapshots.
    const double losses = loss_ < 0.01 ? 0 : std::log(0.01) / std::log(std::min(loss_, 0.3)) - 1;
    return snapshot_interval_ * (1 + losses) + 1.8 * downlink_.jitter() + 0.002;
}

void ClientClock::move_sight(Tick predicted) {
    const double share = std::clamp((now_ - last_due_) / paced_length_, 0.0, 1.0);
    sight_.own = TickTime(TickTime(predicted).ticks - 1 + share);

    constexpr double too_far = 0.25;
    const double wanted = downlink_.server_at(now_ - interpolation_delay());
    double drawn = drawn_seconds_.value_or(wanted);
    const double gap = wanted - (drawn + elapsed_ / (1 + downlink_.drift()));
    if (gap > too_far || gap < -8 * too_far) {
        drawn = wanted;
    } else if (gap > -too_far) { // farther ahead than that, it stands still
        const double dilation = dilation_for(gap) - downlink_.drift();
        drawn += elapsed_ * (1 + std::clamp(dilation, -max_dilation, max_dilation));
    }
    drawn_seconds_ = drawn;
    sight_.others =
        TickTime(std::clamp(TickTime(first_).ticks + drawn / tick_length_, -1e15, 1e15));
}

void ClientClock::describe(ClientStats& stats) const {
    if (is_synchronized()) {
        stats.round_trip = bounded_time(round_trip());
        stats.input_margin = bounded_time(margin());
    }
    stats.jitter = bounded_time(downlink_.jitter());
    stats.loss = loss_;
    stats.interpolation_delay = bounded_time(interpolation_delay());
}

} // namespace surefoot::detail
