#pragma once

#include "authority/contact_history.hpp"
#include "game/profile_schedule.hpp"
#include "wire/short_hash.hpp"

namespace surefoot::detail {

/// What every player's steps depend on besides the player.
struct StepContext {
    const GameInfo& game;
    World world;
    ProfileSchedule profiles;
    TickCount grace;
    TickCount allowance;
    ContactHistory contacts;
    ShortHash hash{game.state};

    [[nodiscard]] Time time_of(TickCount ticks) const {
        return Time(std::chrono::seconds(1)) * ticks / world.tick_rate();
    }
};

} // namespace surefoot::detail
