#include "movement/rules.hpp"

namespace surefoot::detail {
namespace {

/// A platform that is faster has jumped to the start of a run or a loop, and leaves riders behind.
constexpr float fastest_platform = 100;

/// The way that a point fixed to a platform goes between two ticks.
[[gnu::noinline]] Vec3 carried_between(const World& world, PlatformId platform, Position point,
                                       Tick from, Tick to) {
    const Pose before = world.platform_pose(platform, from);
    const Pose after = world.platform_pose(platform, to);
    Vec3 way = after.position - before.position;
    if (after.rotation != before.rotation) {
        const Vec3 local = before.to_local(point);
        way += after.rotation(local) - before.rotation(local);
    }
    return length(way) * static_cast<float>(world.tick_rate()) <= fastest_platform ? way : Vec3{};
}

} // namespace

Vec3 platform_velocity(const World& world, PlatformId platform, Position position, Tick tick) {
    return carried_between(world, platform, position, tick, tick - 1) *
           -static_cast<float>(world.tick_rate());
}

void ride(Stepping& now) {
    CharacterState& state = now.state;
    if (state.platform == PlatformId::none) {
        return;
    }
    // The platform moves the point that it touches, which on a slope is not the feet.
    const float radius = now.capsule().radius;
    const Position touch = state.position + (Vec3{0, 1, 0} - state.floor_normal) * radius;
    const Tick tick = now.step.tick;
    const Vec3 way = carried_between(now.step.world, state.platform, touch, tick - 1, tick);
    if (way == Vec3{}) {
        return;
    }
    now.carried = way / now.profile.dt;
    Motion motion{state.position, way};
    now.around.ignore(state.platform);
    move(now.around, {now.capsule()}, motion, 1);
    now.around.ignore(PlatformId::none);
    state.position = motion.position;
}

} // namespace surefoot::detail
