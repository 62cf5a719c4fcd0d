#include "collision/ground_mover.hpp"
#include "movement/rules.hpp"

namespace surefoot::detail {

Walker walker_of(const CharacterState& state, const CharacterProfile& profile) {
    return {Character::shape(state, profile), profile.body.step_height,
            profile.derived.floor_normal_y, profile.air.surf};
}

void set_footing(CharacterState& state, const std::optional<Footing>& footing) {
    store_footing(state, state, footing);
}

void travel(Stepping& now) {
    CharacterState& state = now.state;
    travel_body(state, state, walker_of(state, now.profile), now.profile.dt, now.riding, now.around,
                now.step);
    if (state.grounded) {
        state.keeps_momentum = false;
    }
}

} // namespace surefoot::detail
