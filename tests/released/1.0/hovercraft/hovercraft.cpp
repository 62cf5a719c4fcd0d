#include "hovercraft.hpp"

#include <algorithm>

using namespace surefoot;

namespace {

/// A client may send any value, so the step is what keeps it in range.
float share_of(std::int8_t lever) {
    return std::clamp(static_cast<float>(lever) / 100, -1.0F, 1.0F);
}

void drive(HovercraftState& state, const HovercraftInput& input, const HovercraftProfile& profile) {
    const float turn = share_of(input.rudder) * profile.turn_rate * profile.dt;
    state.heading = wrap_degrees(state.heading + turn);
    const Vec3 thrust = direction(state.heading) * (share_of(input.throttle) * profile.thrust);
    state.velocity += (thrust - horizontal(state.velocity) * profile.drag) * profile.dt;
}

void boost(HovercraftState& state, const HovercraftInput& input, const HovercraftProfile& profile,
           Step& step) {
    if (state.recharge > 0) {
        --state.recharge;
    } else if (input.boost) {
        state.velocity += direction(state.heading) * profile.boost_speed;
        state.recharge = profile.recharge_time.ticks;
        step.emit({Hovercraft::boosted, direction(state.heading)});
    }
}

/// The cushion is a damped spring that carries the craft's weight at its clearance.
void hover(HovercraftState& state, const HovercraftProfile& profile, const Step& step) {
    constexpr float gravity = 10;
    constexpr float damping = 6;
    const Ray down{state.position, {0, -1, 0}, 2 * profile.clearance};
    float lift = 0;
    if (const std::optional<Hit> ground = step.world.raycast(down, step.tick)) {
        lift = gravity * (2 - ground->distance / profile.clearance) - damping * state.velocity.y;
    }
    state.velocity.y += (lift - gravity) * profile.dt;
}

} // namespace

void Hovercraft::step(State& state, const Input& input, const Profile& profile, Step& step) {
    drive(state, input, profile);
    boost(state, input, profile, step);
    hover(state, profile, step);
    const Slide moved = step.world.slide(shape(state, profile), state.position, state.velocity,
                                         step.tick, step.cache);
    state.position = moved.position;
    state.velocity = moved.velocity;
}
