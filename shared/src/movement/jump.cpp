#include "movement/rules.hpp"

namespace surefoot::detail {

void jump(Stepping& now) {
    CharacterState& state = now.state;
    const auto& keys = now.profile.jump;
    const bool pressed = now.pressed(button::jump);
    const bool waiting = state.grounded && state.jump_buffer > 0;
    const bool has_ground = state.grounded || state.coyote_ticks > 0;
    count_down(state.jump_cooldown);
    count_down(state.jump_buffer);
    if (state.grounded) {
        state.coyote_ticks = keys.coyote_time.ticks;
    } else {
        count_down(state.coyote_ticks);
    }

    const bool able = keys.speed > 0 && has_ground && state.jump_cooldown == 0 && !state.crouched;
    if (able && (pressed || waiting)) {
        take_off(state);
        state.velocity.y = keys.speed;
        state.jump_cooldown = keys.cooldown.ticks;
        state.jump_buffer = 0;
        now.step.emit({EventKind::jumped});
    } else if (pressed && !state.grounded) {
        state.jump_buffer = wall_jump(now) ? 0 : keys.buffer_time.ticks;
    }
}

} // namespace surefoot::detail
