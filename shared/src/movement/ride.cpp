#include "collision/ground_mover.hpp"
#include "movement/rules.hpp"

namespace surefoot::detail {

void ride(Stepping& now) {
    now.riding = ride_body(now.state, now.state, walker_of(now.state, now.profile), now.profile.dt,
                           now.around, now.step);
}

} // namespace surefoot::detail
