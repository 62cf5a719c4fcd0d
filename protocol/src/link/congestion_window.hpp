#pragma once

#include <surefoot/time.hpp>

#include <array>
#include <cstddef>

namespace surefoot::detail {

/// How many reliable bytes may be on their way. It steers by delay: the window is what the link
/// carries in its own round trip and a little more. That little more either fits, and the window
/// grows, or waits in a queue that it never makes longer. Random loss hardly shrinks it.
class CongestionWindow {
public:
    static constexpr std::size_t kibibyte = 1024;
    static constexpr std::size_t largest_bytes = 512 * kibibyte;

    /// What must be remembered of a piece from when it is first sent.
    struct Departure {
        Time at{};
        std::size_t bytes = 0;
        /// With the piece itself.
        std::size_t in_flight = 0;
        /// All that had been acknowledged by then.
        std::size_t delivered = 0;
    };

    [[nodiscard]] std::size_t bytes() const { return window_; }
    [[nodiscard]] bool has_room_for(std::size_t piece, Time now) const {
        return in_flight_ + piece <= window_ && now >= paced_until_;
    }
    /// The backlog that keeps the window full between two top-ups.
    [[nodiscard]] std::size_t useful_backlog() const { return window_ * 5 / 4 + 32 * kibibyte; }

    Departure sent(std::size_t piece, Time now);
    void acknowledged(const Departure& piece, Time now);
    /// For last words, which get no second chance.
    void open_wide();

private:
    static constexpr std::size_t recent_count = 8;

    /// One piece's experience. Jitter and retries only ever make it worse, so the best of the
    /// recent ones counts.
    struct Sample {
        Time round_trip = Time::max();
        std::size_t fitting_bytes = 0;
    };

    std::size_t window_ = 10 * kibibyte;
    std::size_t in_flight_ = 0;
    std::size_t delivered_ = 0;
    /// The round trip without a queue of our making.
    Time base_ = Time::max();
    /// A window is spread over a round trip, or a short queue would drop most of it.
    Time paced_until_{};
    bool is_paced_ = false;
    std::array<Sample, recent_count> recent_{};
    std::size_t samples_ = 0;
    /// Samples in a row of pieces that had too little company to make a queue.
    std::size_t lone_samples_ = 0;
};

} // namespace surefoot::detail
