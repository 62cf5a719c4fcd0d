#pragma once

#include "predictor/clock_filter.hpp"

#include <surefoot/client.hpp>

namespace surefoot::detail {

/// When a client runs its ticks, and which moments it draws.
///
/// It learns when an input must leave to arrive on time, from when earlier ones left and how early
/// they came. That does not depend on the pace that it has kept since, so the loop cannot
/// overshoot.
class ClientClock {
public:
    ClientClock(int tick_rate, int snapshot_rate, Tick first, Time now);

    /// Call it first in each update.
    void set_now(Time now);
    /// An input for `tick` left at `sent`, and reached the server `early`.
    void input_arrived(Tick tick, Time sent, Time early, Tick predicted);
    /// The newest snapshot of this update.
    void snapshot_arrived(Tick tick);
    void count_snapshots(std::int64_t received, std::int64_t expected);

    [[nodiscard]] bool is_synchronized() const { return uplink_.has_samples(); }
    /// How many ticks after `predicted` should run now. Far from its mark, it jumps or waits.
    TickCount ticks_due(Tick predicted);
    /// Ticks up to `predicted` have run, `count` of them just now.
    void ran(Tick predicted, TickCount count);
    [[nodiscard]] Time next_tick_time() const;
    /// The ticks that an input spends between leaving and its tick, and then some.
    [[nodiscard]] TickCount margin_ticks() const;
    /// How long after an input has left a snapshot usually says that it arrived.
    [[nodiscard]] Time time_to_answer() const;
    /// The recent share of snapshots that were lost.
    [[nodiscard]] double loss() const { return loss_; }

    /// Moves the drawn moments on. Call it last in each update.
    void move_sight(Tick predicted);
    [[nodiscard]] const Sight& sight() const { return sight_; }
    void describe(ClientStats& stats) const;

private:
    [[nodiscard]] double server_seconds(TickTime tick) const {
        return (tick.ticks - TickTime(first_).ticks) * tick_length_;
    }
    [[nodiscard]] double round_trip() const;
    [[nodiscard]] double margin() const;
    [[nodiscard]] double interpolation_delay() const;
    /// When the input for a tick should leave.
    [[nodiscard]] double mark(Tick tick) const;

    double tick_length_;
    double snapshot_interval_;
    // Times are kept as seconds after these.
    Tick first_;
    Time start_;

    double now_ = 0;
    double elapsed_ = 0;
    ClockFilter uplink_{ClockFilter::Delay::makes_earlier};
    ClockFilter downlink_{ClockFilter::Delay::makes_later};
    double loss_ = 0;
    double snapshots_counted_ = 0;
    /// How long after its time a tick tends to run, because updates come only once a frame.
    double tardiness_ = 0;

    double last_due_ = 0;
    double paced_length_;
    double next_due_ = 0;
    std::optional<double> drawn_seconds_;
    Sight sight_;
};

} // namespace surefoot::detail
