#pragma once

#include <chrono>
#include <compare>
#include <cstdint>

namespace surefoot {

/// A reading of any steady clock, or the span between two. The libraries never read a clock to
/// pace the game: the caller hands the time in.
using Time = std::chrono::nanoseconds;

/// A span in seconds.
constexpr double to_seconds(Time time) { return std::chrono::duration<double>(time).count(); }

/// The span of so many seconds.
constexpr Time from_seconds(double seconds) {
    return std::chrono::round<Time>(std::chrono::duration<double>(seconds));
}

/// A number of ticks.
using TickCount = std::int64_t;

/// The number of one step. "The state at a tick" is the state after that step. It never wraps.
struct Tick {
    std::int64_t number = 0;

    /// A tick and a count give a tick, and two ticks give a count.
    constexpr auto operator<=>(const Tick&) const = default;
    constexpr Tick& operator++() {
        ++number;
        return *this;
    }
    friend constexpr Tick operator+(Tick tick, TickCount count) { return {tick.number + count}; }
    friend constexpr Tick operator-(Tick tick, TickCount count) { return {tick.number - count}; }
    friend constexpr TickCount operator-(Tick a, Tick b) { return a.number - b.number; }
};

/// A moment that may lie between ticks: 7.25 is a quarter of the way from the state at tick 7 to
/// the state at tick 8.
struct TickTime {
    double ticks = 0;

    constexpr TickTime() = default;
    /// The moment so many ticks after tick 0.
    constexpr explicit TickTime(double in_ticks) : ticks(in_ticks) {}
    /// The moment of the state at a tick.
    constexpr TickTime(Tick tick) : ticks(static_cast<double>(tick.number)) {}

    /// The last tick at or before this moment.
    [[nodiscard]] constexpr Tick floor() const {
        const auto whole = static_cast<std::int64_t>(ticks);
        return {static_cast<double>(whole) > ticks ? whole - 1 : whole};
    }
    /// How far past `floor()` this moment is, from 0 up to 1.
    [[nodiscard]] constexpr float fraction() const {
        return static_cast<float>(ticks - static_cast<double>(floor().number));
    }
};

} // namespace surefoot
