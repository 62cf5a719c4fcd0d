#include "movement/stance.hpp"

namespace surefoot::detail {

void move_body(Stepping& now) {
    // With half of a tick's gravity on each side, the body moves by its mean velocity.
    if (now.falls_on_the_way) {
        gravitate(now, now.profile.dt / 2);
    }
    travel(now);
    if (now.falls_on_the_way) {
        gravitate(now, now.profile.dt / 2);
        now.falls_on_the_way = false;
    }
    if (now.state.grounded) {
        refresh_moves(now.state);
    }
    launch_if_passed(now);
}

} // namespace surefoot::detail
