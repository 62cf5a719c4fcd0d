#include "collision/ground_mover.hpp"

#include <surefoot/ground.hpp>

namespace surefoot {
namespace {

using namespace detail;

Walker walker_for(const GroundRules& rules) {
    constexpr float highest_step = 5;
    constexpr float steepest_slope = 85;
    return {sane(rules.capsule), std::max(tidy(rules.step_height, highest_step), 0.0F),
            floor_normal_y_for(std::max(tidy(rules.max_slope, steepest_slope), 0.0F)), rules.surf};
}

/// A state may come from a game's own code or from the network, and hold anything.
void tidy_state(Body& body, GroundState& ground) {
    const Vec3 normal = ground.floor_normal;
    body.position = tidy(body.position);
    body.velocity = tidy(body.velocity);
    ground.floor_normal = {tidy(normal.x, 1.0F), tidy(normal.y, 1.0F), tidy(normal.z, 1.0F)};
    ground.foothold = tidy(ground.foothold, max_speed);
    ground.inherited_velocity = tidy(ground.inherited_velocity);
}

} // namespace

bool move_over_ground(Body& body, GroundState& ground, const GroundRules& rules, Step& step) {
    const Walker walker = walker_for(rules);
    const float dt = 1 / static_cast<float>(step.world.tick_rate());
    tidy_state(body, ground);
    Surroundings around(step.world, step.tick, body.position, step.cache);
    const Riding riding = ride_body(body, ground, walker, dt, around, step);
    ground.grounded = ground.grounded && body.velocity.y <= 0;
    const bool touched = travel_body(body, ground, walker, dt, riding, around, step);
    tidy_state(body, ground);
    return touched;
}

void place_on_ground(Body& body, GroundState& ground, const GroundRules& rules, Step& step) {
    constexpr float floor_reach = 2e-3F;
    ground = {};
    tidy_state(body, ground);
    Surroundings around(step.world, step.tick, body.position, step.cache);
    Motion motion{body.position, {0, -floor_reach, 0}};
    move(around, walker_for(rules), motion, 1);
    if (motion.touched) {
        body.position = tidy(motion.position);
    }
    store_footing(body, ground, motion.footing);
}

} // namespace surefoot
