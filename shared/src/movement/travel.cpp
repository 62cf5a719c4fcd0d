#include "movement/rules.hpp"

namespace surefoot::detail {
namespace {

std::optional<Footing> footing_of(const CharacterState& state) {
    if (!state.grounded) {
        return std::nullopt;
    }
    return Footing{state.floor_normal, state.foothold, state.platform};
}

/// A rider's velocity is relative to its platform, and everyone else's to the level.
void change_frame(Stepping& now, bool was_grounded) {
    CharacterState& state = now.state;
    if (!state.grounded && now.carried != Vec3{}) {
        state.velocity += now.carried;
        state.keeps_momentum = true;
    } else if (!was_grounded && state.platform != PlatformId::none) {
        const Vec3 own =
            platform_velocity(now.step.world, state.platform, state.position, now.step.tick);
        state.velocity += horizontal(now.carried - own);
    }
}

} // namespace

Walker walker_of(const CharacterState& state, const CharacterProfile& profile) {
    return {Character::shape(state, profile), profile.body.step_height,
            profile.derived.floor_normal_y};
}

void set_footing(CharacterState& state, const std::optional<Footing>& footing) {
    const Footing held = footing.value_or(Footing{});
    state.grounded = footing.has_value();
    state.floor_normal = held.normal + Vec3{}; // turns -0 into 0
    state.foothold = held.height;
    state.platform = held.platform;
}

void travel(Stepping& now) {
    CharacterState& state = now.state;
    const bool was_grounded = state.grounded;
    Motion motion{state.position, state.velocity, footing_of(state)};
    const Vec3 push = now.step.push == Vec3{} ? Vec3{} : horizontal(tidy(now.step.push));
    move(now.around, walker_of(state, now.profile), motion, now.profile.dt, push);
    state.position = motion.position;
    state.velocity = motion.velocity;
    if (!was_grounded && !motion.footing && state.platform == PlatformId::none &&
        now.carried == Vec3{}) {
        return;
    }
    set_footing(state, motion.footing);
    if (state.grounded) {
        state.wall_jumps = 0;
        state.keeps_momentum = false;
    }
    if (state.grounded && !was_grounded) {
        now.step.emit({EventKind::landed, state.floor_normal, motion.impact});
    }
    if (motion.climbed > 0) {
        now.step.emit({EventKind::stepped_up, {}, motion.climbed});
    }
    now.step.ease({0, motion.sudden_rise, 0});
    change_frame(now, was_grounded);
}

} // namespace surefoot::detail
