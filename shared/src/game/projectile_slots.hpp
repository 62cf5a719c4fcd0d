#pragma once

#include "game/schema.hpp"

namespace surefoot::detail {

/// Launches are whole multiples of these.
inline constexpr double launch_position_step = 1.0 / 64;
inline constexpr double launch_velocity_step = 1.0 / 32;

/// The server's rewind for a projectile fades to none over this many seconds of flight.
inline constexpr double rewind_fade_seconds = 0.5;

/// A place in the state that holds one projectile.
struct ProjectileSlot {
    /// The index of its first field, which names it.
    std::uint16_t field = 0;
    std::size_t offset = 0;
    GameTypeId type{};

    [[nodiscard]] const Projectile& in(const void* state) const {
        return *reinterpret_cast<const Projectile*>(static_cast<const std::byte*>(state) + offset);
    }
    /// Whether the step of `tick`, which gave `state`, launched one from here.
    [[nodiscard]] bool launched_on(Tick tick, const void* state) const {
        return in(state).flying && in(state).age(tick) == 0;
    }
};

/// The slot that starts at a field, if one does. Throws `BadInput` if the game does not list its
/// type.
std::optional<ProjectileSlot> projectile_slot(const GameInfo& game, std::size_t field);

std::vector<ProjectileSlot> projectile_slots(const GameInfo& game);

} // namespace surefoot::detail
