#include "movement/stance.hpp"

namespace surefoot::detail {

void slam(Stepping& now) {
    if (now.pressed(button::slam) && now.profile.slam.speed > 0 && !now.state.grounded &&
        now.state.stance != CharacterStance::swimming) {
        now.state.dash_ticks = 0;
        now.state.velocity = {0, -now.profile.slam.speed, 0};
        now.use(button::slam);
        break_off(now);
        now.step.emit({EventKind::slammed});
    }
}

} // namespace surefoot::detail
