#include "movement/rules.hpp"

namespace surefoot::detail {

void slam(Stepping& now) {
    if (now.pressed(button::slam) && now.profile.slam.speed > 0 && !now.state.grounded) {
        now.state.dash_ticks = 0;
        now.state.velocity = {0, -now.profile.slam.speed, 0};
        now.step.emit({EventKind::slammed});
    }
}

} // namespace surefoot::detail
