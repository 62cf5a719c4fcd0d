#pragma once

#include <surefoot/time.hpp>

namespace surefoot::detail {

/// When each of a server's ticks is due. No tick is ever skipped, and rounding never accumulates.
class Metronome {
public:
    explicit Metronome(int tick_rate) : tick_rate_(tick_rate) {}

    /// Starts on the first call. After a stall so long that every client has given up, it starts
    /// again, so that the ticks in between need not be run.
    void follow(Time now, Tick last_run) {
        constexpr Time longest_debt = std::chrono::seconds(10);
        if (!started_ || now - due(last_run + 1) > longest_debt) {
            started_ = true;
            anchor_tick_ = last_run + 1;
            anchor_time_ = now;
        }
    }

    [[nodiscard]] Time due(Tick tick) const {
        if (!started_) {
            return {};
        }
        constexpr Time second = std::chrono::seconds(1);
        const TickCount ticks = tick - anchor_tick_;
        return anchor_time_ + ticks / tick_rate_ * second +
               ticks % tick_rate_ * second / tick_rate_;
    }

    [[nodiscard]] Time tick_length() const { return Time(std::chrono::seconds(1)) / tick_rate_; }

private:
    int tick_rate_;
    bool started_ = false;
    Tick anchor_tick_;
    Time anchor_time_{};
};

} // namespace surefoot::detail
