#pragma once

// What the stances share. Each has a stage that starts it, steers it and ends it.

#include "movement/rules.hpp"

#include <string_view>

namespace surefoot::detail {

/// Whether the walk model decides the level velocity.
constexpr bool steers(CharacterStance stance) { return stance < CharacterStance::sliding; }

/// Whether the stance decides the whole velocity, so that there is no gravity and no jump.
constexpr bool is_weightless(CharacterStance stance) { return stance >= CharacterStance::mantling; }

constexpr bool runs_on_wall(CharacterStance stance) {
    return stance == CharacterStance::wall_running_left ||
           stance == CharacterStance::wall_running_right;
}

/// Asking this first makes a level without volumes free.
inline bool has_volumes(const World& world) { return !world.level().data().volumes.empty(); }

/// False if none of those stages has anything to do, which is one test for a game that has none.
inline bool may_take_stance(const Stepping& now) {
    const CharacterProfile& keys = now.profile;
    return keys.sprint.speed + keys.slide.min_speed + keys.mantle.height > 0 ||
           keys.wall_run.duration.ticks > 0 || now.state.stance != CharacterStance::plain ||
           has_volumes(now.step.world);
}

/// Ends the stance that the body is in, with its event, and starts another.
void take_stance(Stepping& now, CharacterStance stance);

/// Ends a stance that cannot go on with a velocity that something else has set.
inline void break_off(Stepping& now) {
    now.state.moves.may_cut_jump = false;
    if (!steers(now.state.stance) && now.state.stance != CharacterStance::swimming) {
        take_stance(now, CharacterStance::plain);
    }
}

/// Gives back what a landing gives back.
inline void refresh_moves(CharacterState& state) {
    state.wall_jumps = 0;
    state.moves.air_jumps = 0;
    state.moves.wall_normal = {};
}

/// Makes the body's velocity relative to a wall, a ladder or water, which a platform may carry.
void move_with(Stepping& now, PlatformId platform);

/// What the body's velocity would be after `move_with`.
Vec3 velocity_against(const Stepping& now, PlatformId platform);

/// How far a platform has gone on this tick, which the body has yet to.
Vec3 lead_of(const Stepping& now, PlatformId platform);

/// A volume of a kind that a capsule is in, if its feet are `lift` above the body's.
std::optional<VolumeTouch> volume_at(const Stepping& now, std::string_view kind, Capsule capsule,
                                     float lift);

} // namespace surefoot::detail
