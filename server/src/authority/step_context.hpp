#pragma once

#include "authority/contact_history.hpp"
#include "game/profile_schedule.hpp"

namespace surefoot::detail {

/// What every player's steps depend on besides the player.
struct StepContext {
    const GameInfo& game;
    World world;
    ProfileSchedule profiles;
    TickCount grace;
    ContactHistory contacts;
};

} // namespace surefoot::detail
