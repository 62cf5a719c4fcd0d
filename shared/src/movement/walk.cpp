#include "movement/stance.hpp"

namespace surefoot::detail {
namespace {

float crouch_scale(const Stepping& now) {
    return now.state.crouched ? now.profile.crouch.speed_scale : 1;
}

Vec3 wished_velocity(const Stepping& now) {
    return now.wish * (top_speed(now) * crouch_scale(now));
}

Vec3 run(const Stepping& now, Vec3 velocity) {
    const auto& keys = now.profile.walk;
    const float most = (now.wish == Vec3{} ? keys.deceleration : keys.acceleration) *
                       now.profile.dt * floor_friction(now);
    const Vec3 target = wished_velocity(now);
    const Vec3 gap = target - velocity;
    return dot(gap, gap) > most * most ? velocity + gap * (most / length(gap)) : target;
}

Vec3 steer_in_air(const Stepping& now, Vec3 velocity) {
    const CharacterProfile& profile = now.profile;
    const bool keeps = profile.air.keep_momentum || now.state.keeps_momentum;
    const float limit = std::max(top_speed(now), keeps ? length(velocity) : 0);
    const Vec3 push = now.wish * (profile.air.acceleration * profile.air.control * profile.dt);
    return no_longer_than(no_longer_than(velocity, limit) + push, limit);
}

Vec3 glide(const Stepping& now, Vec3 velocity) {
    constexpr float standstill = 1e-4F;
    const CharacterProfile& profile = now.profile;
    const bool idle = now.wish == Vec3{};
    const bool brakes = idle || (profile.smooth.brake_on_reverse && dot(now.wish, velocity) < 0);
    const float share =
        brakes ? profile.derived.decelerate_share : profile.derived.accelerate_share;
    velocity += (wished_velocity(now) - velocity) * std::min(share * floor_friction(now), 1.0F);
    return idle && length(velocity) < standstill ? Vec3{} : velocity;
}

Vec3 drive(const Stepping& now, Vec3 velocity) {
    // The model has no use for `walk.speed`, so a sprint multiplies its own by as much.
    const float walking = now.profile.walk.speed;
    const float scale =
        crouch_scale(now) * (walking > 0 ? top_speed(now) / walking : now.speed_scale);
    const Vec3 driven =
        drive_tank(now.state.tank, now.wish, now.profile, floor_friction(now)) * scale;
    return now.state.keeps_momentum && !now.state.grounded ? velocity : driven;
}

/// A hop that repeats never meets the ground's brakes.
bool hops_on(const Stepping& now) {
    if (!now.profile.jump.auto_repeat || !about_to_jump(now)) {
        return false;
    }
    now.state.keeps_momentum = true;
    return true;
}

Vec3 walked(const Stepping& now, Vec3 velocity) {
    switch (now.profile.walk.model) {
    case WalkModel::smooth: return glide(now, velocity);
    case WalkModel::tank: return drive(now, velocity);
    case WalkModel::quake: return accelerate_as_quake(now, velocity);
    default:
        return now.state.grounded && !hops_on(now) ? run(now, velocity)
                                                   : steer_in_air(now, velocity);
    }
}

} // namespace

float top_speed(const Stepping& now) {
    const bool sprints = now.state.stance == CharacterStance::sprinting;
    return (sprints ? now.profile.sprint.speed : now.profile.walk.speed) * now.speed_scale;
}

float floor_friction(const Stepping& now) {
    const MaterialId floor = now.state.floor_material;
    return floor != MaterialId::none && now.state.grounded
               ? now.step.world.level().material(floor).friction
               : 1;
}

void walk(Stepping& now) {
    Vec3& velocity = now.state.velocity;
    if (now.state.dash_ticks == 0 && steers(now.state.stance)) {
        const Vec3 level = walked(now, horizontal(velocity));
        velocity = {level.x, velocity.y, level.z};
    }
}

} // namespace surefoot::detail
