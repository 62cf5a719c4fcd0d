#include "movement/stance.hpp"
#include "movement/walls.hpp"

namespace surefoot::detail {
namespace {

/// Forward goes up, unless the view is further down than this many degrees.
constexpr float looks_down = -25;

/// From -1 to 1.
float upward_share(const Stepping& now) {
    return now.input.pitch() < looks_down ? -now.forward : now.forward;
}

std::optional<VolumeTouch> ladder_at(const Stepping& now, float lift) {
    return volume_at(now, "ladder", now.capsule(), lift);
}

/// The wall that a ladder leans on, if it lies in a direction.
std::optional<Contact> ladder_wall(Stepping& now, const VolumeTouch& ladder, Vec3 toward) {
    constexpr float deepest = 2;
    const Vec3 size = ladder.volume->box.max - ladder.volume->box.min;
    const float depth = std::min({size.x, size.y, size.z, deepest}) + now.profile.body.radius / 2;
    return nearest_wall(now, depth,
                        [&](const Contact& wall) { return dot(away_from(wall), toward) < -0.3F; });
}

/// From the ground or the water, the body must be going up, and not away from the ladder.
bool takes_ladder(Stepping& now, const VolumeTouch& ladder) {
    if (now.state.stance == CharacterStance::swimming) {
        return upward_share(now) > 0 && ladder_wall(now, ladder, normalized(now.wish));
    }
    if (!now.state.grounded) {
        return now.forward != 0;
    }
    return upward_share(now) > 0 && ladder_at(now, now.profile.body.step_height) &&
           (ladder_wall(now, ladder, normalized(now.wish)) ||
            !ladder_wall(now, ladder, -normalized(now.wish)));
}

void leave_ladder(Stepping& now) {
    constexpr int thirds_of_a_second = 3;
    take_stance(now, CharacterStance::plain);
    now.state.moves.ladder_cooldown =
        static_cast<std::uint16_t>(now.profile.tick_rate / thirds_of_a_second);
}

void go_along_ladder(Stepping& now, const VolumeTouch& ladder) {
    CharacterState& state = now.state;
    const float speed = now.profile.ladder.speed * now.speed_scale;
    move_with(now, ladder.volume->platform);
    const Vec3 facing = direction(now.input.yaw());
    if (now.pressed(button::jump)) {
        now.use(button::jump);
        state.velocity = facing * -speed;
        leave_ladder(now);
        return;
    }
    // On the way up it leans on the wall, which takes it over the edge where the wall ends.
    const float up = upward_share(now);
    if (const auto wall = up > 0 ? ladder_wall(now, ladder, facing) : std::nullopt) {
        state.moves.way = tidy(-away_from(*wall));
    } else if (up < 0) {
        state.moves.way = {};
    } else if (up > 0 && state.moves.way == Vec3{} && !ladder_at(now, 0)) {
        state.moves.way = tidy(facing);
    }
    const Vec3 right{-facing.z, 0, facing.x};
    const Vec3 aside = right * dot(now.wish, right);
    const Vec3 lean = tidy(state.moves.way) * std::max(up, 0.0F);
    state.velocity = (aside + lean + Vec3{0, up, 0}) * speed;
    take_off(state);
}

SUREFOOT_NOINLINE void follow_ladder(Stepping& now) {
    CharacterState& state = now.state;
    const bool climbs = state.stance == CharacterStance::climbing;
    count_down(state.moves.ladder_cooldown);
    const bool is_free = state.stance != CharacterStance::mantling &&
                         state.moves.ladder_cooldown == 0 && state.dash_ticks == 0;
    // The capsule reaches down by its round end, so that it holds on until the feet are at the top.
    const Capsule capsule = now.capsule();
    const auto ladder =
        now.profile.ladder.speed > 0 && (climbs || is_free)
            ? volume_at(now, "ladder", {capsule.radius, capsule.height + capsule.radius},
                        -capsule.radius)
            : std::nullopt;
    if (climbs && (!ladder || state.grounded || state.moves.grip_ticks == 0)) {
        leave_ladder(now);
    } else if (ladder && !climbs && takes_ladder(now, *ladder)) {
        take_stance(now, CharacterStance::climbing);
        refresh_moves(state);
        state.moves.grip_ticks = 1;
        now.step.emit({EventKind::ladder_grabbed});
    }
    if (ladder && state.stance == CharacterStance::climbing) {
        go_along_ladder(now, *ladder);
    }
}

} // namespace

void climb(Stepping& now) {
    if (has_volumes(now.step.world) || now.state.stance == CharacterStance::climbing) {
        follow_ladder(now);
    }
}

} // namespace surefoot::detail
