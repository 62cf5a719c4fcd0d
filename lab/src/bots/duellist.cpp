#include "bots/duellist.hpp"

#include <algorithm>
#include <cmath>

namespace surefoot::detail {
namespace {

constexpr double shortest_strafe_seconds = 0.15;
constexpr double longest_strafe_seconds = 0.6;
constexpr double flick_period_seconds = 1;
constexpr double widest_flick_degrees = 90;
constexpr float flick_degrees_per_second = 900;
constexpr double shake_degrees = 0.3;
constexpr double jump_period_seconds = 1.7;
constexpr double dash_period_seconds = 4;
constexpr double press_seconds = 0.05;

} // namespace

Duellist::Duellist(std::uint64_t seed, int tick_rate, std::uint64_t index)
    : random_(Hash().add("duellist").add(seed).value(), index), tick_rate_(tick_rate),
      yaw_(static_cast<float>(random_.between(-180, 180))),
      until_flick_(ticks_between(0, flick_period_seconds)),
      until_jump_(ticks_between(0, jump_period_seconds)),
      until_dash_(ticks_between(0, dash_period_seconds)) {}

CharacterInput Duellist::next() {
    dodge();
    aim();
    const auto shake = [this] {
        return static_cast<float>(random_.between(-shake_degrees, shake_degrees));
    };
    const float shaken_yaw = yaw_ + shake();
    CharacterInput input;
    input.set_move(strafe_, advance_);
    input.set_view(shaken_yaw, shake());
    if (presses(until_jump_, jump_period_seconds)) {
        input.buttons |= button::jump;
    }
    if (presses(until_dash_, dash_period_seconds)) {
        input.buttons |= button::dash;
    }
    return input;
}

TickCount Duellist::ticks_between(double shortest_seconds, double longest_seconds) {
    return std::max<TickCount>(
        1, std::llround(random_.between(shortest_seconds, longest_seconds) * tick_rate_));
}

void Duellist::dodge() {
    if (--until_dodge_ <= 0) {
        until_dodge_ = ticks_between(shortest_strafe_seconds, longest_strafe_seconds);
        strafe_ = -strafe_;
        advance_ = static_cast<float>(random_.below(3)) - 1;
    }
}

void Duellist::aim() {
    if (--until_flick_ <= 0) {
        until_flick_ = ticks_between(flick_period_seconds / 2, flick_period_seconds * 1.5);
        flick_ = static_cast<float>(random_.between(-widest_flick_degrees, widest_flick_degrees));
    }
    const float most = flick_degrees_per_second / static_cast<float>(tick_rate_);
    const float turned = std::clamp(flick_, -most, most);
    flick_ -= turned;
    yaw_ = wrap_degrees(yaw_ + turned);
}

// The button is down for the last ticks of each wait.
bool Duellist::presses(TickCount& ticks_left, double period_seconds) {
    if (--ticks_left <= 0) {
        ticks_left = ticks_between(period_seconds / 2, period_seconds * 1.5);
    }
    return ticks_left <= std::max<TickCount>(1, std::llround(press_seconds * tick_rate_));
}

} // namespace surefoot::detail
