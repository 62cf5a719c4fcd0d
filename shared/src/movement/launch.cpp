#include "movement/rules.hpp"

#include <utility>

namespace surefoot::detail {

void launch(Stepping& now) {
    // Feet that rest on the floor that a pad stands on are inside it, whatever the rounding.
    constexpr float margin = 2e-3F;
    CharacterState& state = now.state;
    const Vec3 feet = rounded(state.position);
    const auto& pads = now.step.world.level().data().jump_pads;
    const auto pad = std::find_if(pads.begin(), pads.end(), [&](const JumpPad& candidate) {
        return contains(grown(candidate.volume, margin), {feet, feet});
    });
    const bool was_inside = std::exchange(state.on_jump_pad, pad != pads.end());
    if (pad == pads.end()) {
        return;
    }
    if (!was_inside || (state.grounded && pad->velocity.y > 0)) {
        now.step.emit({EventKind::launched, normalized(pad->velocity), length(pad->velocity)});
    }
    state.velocity = {};
    state.dash_ticks = 0;
    Character::impulse(state, pad->velocity);
}

void launch_if_passed(Stepping& /*now*/) {}

} // namespace surefoot::detail
