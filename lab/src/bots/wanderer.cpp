#include <surefoot/wanderer.hpp>

#include "game/random.hpp"

#include <algorithm>

namespace surefoot {
namespace {

constexpr double shortest_heading_seconds = 0.5;
constexpr double longest_heading_seconds = 2;
constexpr float turn_degrees_per_second = 360;
constexpr float sway_degrees = 10;
constexpr double shortest_sway_seconds = 2;
constexpr double longest_sway_seconds = 5;
constexpr double jump_period_seconds = 2;
constexpr double dash_period_seconds = 4;
constexpr double press_seconds = 0.05;

double between(double low, double high, double share) { return low + (high - low) * share; }

} // namespace

Wanderer::Wanderer(std::uint64_t seed, int tick_rate, std::uint64_t index)
    : seed_(detail::Hash().add("wanderer").add(seed).add(index).value()), tick_rate_(tick_rate),
      yaw_(static_cast<float>(360 * draw())), sway_phase_(static_cast<float>(360 * draw())),
      sway_per_tick_(static_cast<float>(
          360 / (between(shortest_sway_seconds, longest_sway_seconds, draw()) * tick_rate))) {}

CharacterInput Wanderer::next() {
    turn();
    sway_phase_ = wrap_degrees(sway_phase_ + sway_per_tick_);

    CharacterInput input;
    input.set_move(0, 1);
    input.set_view(yaw_, sway_degrees * sin_cos(sway_phase_).sin);
    if (holds(jump_ticks_, jump_period_seconds)) {
        input.buttons |= button::jump;
    }
    if (holds(dash_ticks_, dash_period_seconds)) {
        input.buttons |= button::dash;
    }
    return input;
}

double Wanderer::draw() { return detail::Random(seed_, draws_++).unit(); }

void Wanderer::turn() {
    if (--heading_ticks_ <= 0) {
        heading_ = static_cast<float>(360 * draw());
        heading_ticks_ = std::llround(
            between(shortest_heading_seconds, longest_heading_seconds, draw()) * tick_rate_);
    }
    const float most = turn_degrees_per_second / static_cast<float>(tick_rate_);
    yaw_ = wrap_degrees(yaw_ + std::clamp(wrap_degrees(heading_ - yaw_), -most, most));
}

// A press is its held ticks and one released tick, so that the next one is a press of its own.
bool Wanderer::holds(TickCount& ticks_left, double mean_period_seconds) {
    if (ticks_left > 0) {
        return --ticks_left > 0;
    }
    const TickCount held = std::max<TickCount>(1, std::llround(press_seconds * tick_rate_));
    const double mean_wait = mean_period_seconds * tick_rate_ - static_cast<double>(held);
    if (draw() * mean_wait < 1) {
        ticks_left = held;
    }
    return ticks_left > 0;
}

} // namespace surefoot
