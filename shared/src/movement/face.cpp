#include "movement/rules.hpp"

namespace surefoot::detail {

void face(Stepping& now) {
    constexpr float radians_per_degree = 0.017453292F;
    CharacterState& state = now.state;
    const auto& keys = now.profile.facing;
    state.pitch = now.input.pitch();
    state.turn = 0;
    state.forward = 0;
    if (keys.mode == FacingMode::view) {
        const float yaw = now.input.yaw();
        state.yaw = yaw > 180 ? yaw - 360 : yaw;
        state.forward = now.forward;
    } else if (now.wish != Vec3{}) {
        const float angle = wrap_degrees(yaw_of(now.wish) - state.yaw);
        state.turn = tidy(angle * radians_per_degree, 4.0F);
        state.forward = tidy(dot(now.wish, direction(state.yaw)), 1.0F);
        const float rate = keys.turn_still + (keys.turn_moving - keys.turn_still) *
                                                 std::clamp(state.forward, 0.0F, 1.0F);
        const float turned = tidy(state.turn * rate * now.profile.dt, std::abs(angle));
        state.yaw = tidy(wrap_degrees(state.yaw + turned), 180.0F);
    }
}

} // namespace surefoot::detail
