#include "movement/rules.hpp"

namespace surefoot::detail {
namespace {

Vec3 no_longer_than(Vec3 v, float limit) {
    return dot(v, v) > limit * limit ? v * (limit / length(v)) : v;
}

float crouch_scale(const Stepping& now) {
    return now.state.crouched ? now.profile.crouch.speed_scale : 1;
}

Vec3 wished_velocity(const Stepping& now) {
    return now.wish * (now.profile.walk.speed * crouch_scale(now));
}

Vec3 run(const Stepping& now, Vec3 velocity) {
    const auto& keys = now.profile.walk;
    const float most =
        (now.wish == Vec3{} ? keys.deceleration : keys.acceleration) * now.profile.dt;
    const Vec3 target = wished_velocity(now);
    const Vec3 gap = target - velocity;
    return dot(gap, gap) > most * most ? velocity + gap * (most / length(gap)) : target;
}

Vec3 steer_in_air(const Stepping& now, Vec3 velocity) {
    const CharacterProfile& profile = now.profile;
    const bool keeps = profile.air.keep_momentum || now.state.keeps_momentum;
    const float limit = std::max(profile.walk.speed, keeps ? length(velocity) : 0);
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
    velocity += (wished_velocity(now) - velocity) * share;
    return idle && length(velocity) < standstill ? Vec3{} : velocity;
}

Vec3 drive(const Stepping& now, Vec3 velocity) {
    const Vec3 driven = drive_tank(now.state.tank, now.wish, now.profile) * crouch_scale(now);
    return now.state.keeps_momentum && !now.state.grounded ? velocity : driven;
}

Vec3 walked(const Stepping& now, Vec3 velocity) {
    switch (now.profile.walk.model) {
    case WalkModel::smooth: return glide(now, velocity);
    case WalkModel::tank: return drive(now, velocity);
    default: return now.state.grounded ? run(now, velocity) : steer_in_air(now, velocity);
    }
}

} // namespace

void walk(Stepping& now) {
    Vec3& velocity = now.state.velocity;
    if (now.state.dash_ticks == 0) {
        const Vec3 level = walked(now, horizontal(velocity));
        velocity = {level.x, velocity.y, level.z};
    }
}

} // namespace surefoot::detail
