#include "movement/stance.hpp"

namespace surefoot::detail {

void dash(Stepping& now) {
    CharacterState& state = now.state;
    const auto& keys = now.profile.dash;
    count_down(state.dash_cooldown);
    if (now.pressed(button::dash) && keys.speed > 0 && state.dash_cooldown == 0) {
        const bool follows_view = now.profile.facing.mode == FacingMode::view;
        const Vec3 way = now.wish != Vec3{} ? normalized(now.wish)
                                            : direction(follows_view ? now.input.yaw() : state.yaw);
        state.velocity = way * keys.speed;
        state.dash_ticks = keys.duration.ticks;
        state.dash_cooldown = keys.cooldown.ticks;
        now.use(button::dash);
        break_off(now);
        now.step.emit({EventKind::dashed, way});
    }
    count_down(state.dash_ticks);
}

} // namespace surefoot::detail
