#pragma once

// The character's rules, each in a file of its own. `Character::step` calls them in order.

#include "collision/mover.hpp"

#include <surefoot/character.hpp>

namespace surefoot::detail {

/// What the rules of one step share.
struct Stepping {
    CharacterState& state;
    const CharacterInput& input;
    const CharacterProfile& profile;
    Step& step;
    Surroundings& around;
    /// The buttons that have just gone down.
    Buttons presses = 0;
    /// The move vector in the level's axes, no longer than 1.
    Vec3 wish{};
    /// What the input's move vector was multiplied by to make it so.
    float move_scale = 1;
    /// The velocity of the platform that carried the body in this step.
    Vec3 carried{};

    [[nodiscard]] bool pressed(Buttons which) const { return (presses & which) != 0; }
    [[nodiscard]] Capsule capsule() const { return Character::shape(state, profile); }
};

void ride(Stepping& now);
void crouch(Stepping& now);
void walk(Stepping& now);
void fall(Stepping& now);
void dash(Stepping& now);
void slam(Stepping& now);
void jump(Stepping& now);
void launch(Stepping& now);
void travel(Stepping& now);
void face(Stepping& now);
void respawn(Stepping& now);

/// The tank model's level velocity for this tick.
Vec3 drive_tank(TankState& tank, Vec3 wish, const CharacterProfile& profile);
/// Jumps off a wall, if one is in reach and a wall jump is left.
bool wall_jump(Stepping& now);
/// The velocity with which a platform carried the point that is now at `position`.
Vec3 platform_velocity(const World& world, PlatformId platform, Position position, Tick tick);

Walker walker_of(const CharacterState& state, const CharacterProfile& profile);
void set_footing(CharacterState& state, const std::optional<Footing>& footing);

/// Leaves the ground on purpose, which allows no coyote jump.
inline void take_off(CharacterState& state) {
    set_footing(state, std::nullopt);
    state.coyote_ticks = 0;
}

inline void count_down(std::uint16_t& ticks) { ticks = ticks > 0 ? ticks - 1 : 0; }

} // namespace surefoot::detail
