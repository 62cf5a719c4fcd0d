#pragma once

#include "game/command_log.hpp"
#include "game/profile_schedule.hpp"
#include "wire/messages.hpp"
#include "wire/short_hash.hpp"
#include "wire/view_layout.hpp"

namespace surefoot::detail {

/// Names, scheduled profiles and platform runs that a server may make a client hold, each.
inline constexpr std::size_t max_announced = 8 * max_players;

/// The profile changes and platform runs since the welcome that bear on the client's own steps.
struct Announcements {
    /// It wraps.
    std::uint16_t heard = 0;
    /// The newest tick that was predicted without one that it should have had.
    std::optional<Tick> missed_through{};
};

/// What a client knows of the game that it has joined, for one level.
struct JoinedGame {
    const GameInfo& game;
    const GameLayouts& layouts;
    bool is_spectator;
    Welcome welcome;
    ProfileSchedule profiles;
    World world;
    Announcements announcements;
    CommandLog commands{};
    ShortHash hash{game.state};

    /// The most ticks by which the server's confirmed state may be behind its own tick.
    [[nodiscard]] TickCount longest_wait() const {
        return TickCount{welcome.grace_ticks} + welcome.allowance_ticks;
    }
    [[nodiscard]] const void* own_profile(Tick tick) const {
        return profiles.at(welcome.player, tick);
    }
};

} // namespace surefoot::detail
