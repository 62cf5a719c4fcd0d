#include "movement/rules.hpp"

namespace surefoot::detail {
namespace {

template <class Vector> auto size_of(Vector v) {
    return std::abs(v.x) + std::abs(v.y) + std::abs(v.z);
}

[[gnu::cold, gnu::noinline]] void tidy_each_field(CharacterState& state) {
    constexpr float large = 1e4F;
    tidy_motion(state);
    state.floor_normal = {tidy(state.floor_normal.x, 1.0F), tidy(state.floor_normal.y, 1.0F),
                          tidy(state.floor_normal.z, 1.0F)};
    state.inherited_velocity = tidy(state.inherited_velocity);
    state.foothold = tidy(state.foothold, max_speed);
    state.yaw = wrap_degrees(state.yaw);
    state.tank.held = tidy(state.tank.held, large);
    state.tank.idle = tidy(state.tank.idle, large);
}

} // namespace

void tidy_motion(CharacterState& state) {
    if (!(size_of(state.position) <= max_distance)) [[unlikely]] {
        state.position = tidy(state.position);
    }
    state.velocity = tidy(state.velocity);
}

void tidy_all(CharacterState& state) {
    const float others =
        size_of(state.velocity) + size_of(state.floor_normal) + size_of(state.inherited_velocity) +
        size_of(Vec3{state.foothold, state.tank.held, state.tank.idle}) + std::abs(state.yaw);
    if (!(size_of(state.position) <= max_distance && others <= max_speed)) {
        tidy_each_field(state);
    }
}

} // namespace surefoot::detail
