#include "movement/rules.hpp"

namespace surefoot::detail {

void fall(Stepping& now) {
    CharacterState& state = now.state;
    const CharacterProfile& profile = now.profile;
    if (state.grounded && state.velocity.y > 0) {
        take_off(state); // a game's own rule has lifted it
    }
    // A wedged body keeps its weight, which is how it finds out that it is still held.
    if (state.grounded && state.floor_normal.y > 0) {
        state.velocity.y = 0;
        return;
    }
    const float scale = state.dash_ticks > 0 ? profile.dash.gravity_scale : 1;
    // Gravity stops adding at the limit, but does not slow a slam that is faster.
    const float fastest = std::min(state.velocity.y, -profile.air.max_fall_speed);
    state.velocity.y =
        std::max(state.velocity.y - profile.air.gravity * scale * profile.dt, fastest);
}

} // namespace surefoot::detail
