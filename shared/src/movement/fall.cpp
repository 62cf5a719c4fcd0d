#include "movement/stance.hpp"

namespace surefoot::detail {
namespace {

/// A wedged body keeps its weight, which is how it finds out that it is still held.
bool on_floor(const CharacterState& state) { return state.grounded && state.floor_normal.y > 0; }

float gravity_scale_of(const Stepping& now) {
    const CharacterState& state = now.state;
    if (state.dash_ticks > 0) {
        return now.profile.dash.gravity_scale;
    }
    if (!steers(state.stance) && state.stance != CharacterStance::sliding) [[unlikely]] {
        return runs_on_wall(state.stance) ? now.profile.wall_run.gravity_scale : 0;
    }
    return state.velocity.y > 0 ? 1 : now.profile.air.fall_gravity_scale;
}

} // namespace

void gravitate(Stepping& now, float seconds) {
    if (on_floor(now.state)) {
        return;
    }
    const auto& keys = now.profile.air;
    float& upward = now.state.velocity.y;
    // Gravity stops adding at the limit, but does not slow a slam that is faster.
    const float fastest = std::min(upward, -keys.max_fall_speed);
    upward = std::max(upward - keys.gravity * gravity_scale_of(now) * now.gravity_scale * seconds,
                      fastest);
}

void fall(Stepping& now) {
    CharacterState& state = now.state;
    if (state.grounded && state.velocity.y > 0) {
        take_off(state); // a game's own rule has lifted it
    }
    if (on_floor(state)) {
        state.velocity.y = 0;
    }
    if (now.profile.air.exact_arc) {
        now.falls_on_the_way = true;
    } else {
        gravitate(now, now.profile.dt);
    }
}

} // namespace surefoot::detail
