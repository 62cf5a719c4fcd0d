#pragma once

#include <surefoot/client.hpp>

#include <deque>

namespace surefoot::window {

/// The link over one tenth of a second.
struct LinkSample {
    float round_trip_ms = 0;
    float loss_percent = 0;
    float input_margin_ms = 0;
    /// Since the sample before.
    float corrections = 0;
    /// Averaged over the last second.
    float down_bytes_per_second = 0;
    float up_bytes_per_second = 0;
};

/// The last twenty seconds of one connection, for the graphs.
class LinkHistory {
public:
    static constexpr std::size_t capacity = 200;
    static constexpr Time interval = std::chrono::milliseconds(100);

    /// Call it every frame.
    void observe(Time now, const ClientStats& stats, Traffic traffic);
    /// Oldest first.
    [[nodiscard]] const std::deque<LinkSample>& samples() const { return samples_; }

private:
    struct Reading {
        Time time;
        Traffic traffic;
    };

    LinkSample measure(Time now, const ClientStats& stats, Traffic traffic);

    std::deque<LinkSample> samples_;
    std::deque<Reading> readings_;
    std::uint64_t corrections_ = 0;
    Time due_{};
};

} // namespace surefoot::window
