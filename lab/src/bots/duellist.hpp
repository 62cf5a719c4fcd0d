#pragma once

#include "game/random.hpp"

#include <surefoot/character.hpp>

namespace surefoot::detail {

/// The inputs of a bot that moves as a person in a duel does. They change on every tick, so the
/// server's guess at a missing one is wrong, as it is for people. Published figures rest on this
/// behaviour, so it does not change.
class Duellist {
public:
    Duellist(std::uint64_t seed, int tick_rate, std::uint64_t index);

    [[nodiscard]] CharacterInput next();

private:
    TickCount ticks_between(double shortest_seconds, double longest_seconds);
    void dodge();
    void aim();
    bool presses(TickCount& ticks_left, double period_seconds);

    Random random_;
    int tick_rate_;
    float strafe_ = 1;
    float advance_ = 0;
    float yaw_;
    /// The part of a flick that is still to be turned.
    float flick_ = 0;
    TickCount until_dodge_ = 0;
    TickCount until_flick_;
    TickCount until_jump_;
    TickCount until_dash_;
};

} // namespace surefoot::detail
