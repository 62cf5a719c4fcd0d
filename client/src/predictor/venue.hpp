#pragma once

#include "game/profile_schedule.hpp"
#include "wire/messages.hpp"
#include "wire/view_layout.hpp"

namespace surefoot::detail {

/// What a client knows of the game that it has joined, for one level.
struct Venue {
    const GameInfo& game;
    const ViewLayout& layout;
    Welcome welcome;
    ProfileSchedule profiles;
    World world;

    [[nodiscard]] const void* own_profile(Tick tick) const {
        return profiles.at(welcome.player, tick);
    }
};

} // namespace surefoot::detail
