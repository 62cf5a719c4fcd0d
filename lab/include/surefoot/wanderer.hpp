#pragma once

#include <surefoot/character.hpp>

#include <cstdint>

namespace surefoot {

/// The inputs of a bot that has no script. One seed gives the same inputs on every CPU.
///
/// - It always holds forward, and starts facing a random way.
/// - Every 0.5 to 2 s, uniformly, it picks a heading, uniformly from the whole circle, and turns
///   to it the short way at 360 degrees a second.
/// - Its pitch is a sine wave of 10 degrees either way, with a period from 2 to 5 s by the seed.
/// - It presses jump every 2 s and dash every 4 s on average, with the same chance on every tick.
///   A press lasts 50 ms, and at least one tick.
///
/// Published figures rest on this behaviour, so it does not change.
class Wanderer {
public:
    /// Bots with one `seed` and different `index` wander independently.
    explicit Wanderer(std::uint64_t seed, int tick_rate = 60, std::uint64_t index = 0);

    /// The input for the next tick.
    [[nodiscard]] CharacterInput next();

private:
    /// From 0 up to 1.
    double draw();
    void turn();
    bool holds(TickCount& ticks_left, double mean_period_seconds);

    std::uint64_t seed_;
    std::uint64_t draws_ = 0;
    int tick_rate_;
    float yaw_;
    float heading_ = 0;
    TickCount heading_ticks_ = 0;
    float sway_phase_;
    float sway_per_tick_;
    TickCount jump_ticks_ = 0;
    TickCount dash_ticks_ = 0;
};

} // namespace surefoot
