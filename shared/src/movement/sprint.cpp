#include "movement/stance.hpp"

namespace surefoot::detail {

void sprint(Stepping& now) {
    CharacterState& state = now.state;
    const bool able = now.holds(button::sprint) && now.profile.sprint.speed > 0 &&
                      now.heads_forward() && !state.crouched;
    if (able && state.grounded && state.stance == CharacterStance::plain) {
        take_stance(now, CharacterStance::sprinting);
        now.use(button::sprint);
        now.step.emit({EventKind::sprint_began});
    } else if (!able && state.stance == CharacterStance::sprinting) {
        take_stance(now, CharacterStance::plain);
    }
}

} // namespace surefoot::detail
