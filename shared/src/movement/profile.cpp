#include "collision/stride.hpp"

#include <surefoot/character.hpp>
#include <surefoot/error.hpp>

#include <algorithm>

namespace surefoot {
namespace {

/// `1 - (1 - share)^(60 / tick_rate)`, by square roots, because `pow` differs between systems.
float share_per_tick(float share, int tick_rate) {
    double kept = 1;
    for (int whole = 0; whole < 60 / tick_rate; ++whole) {
        kept *= 1.0 - share;
    }
    double root = 1.0 - share;
    int remainder = 60 % tick_rate;
    for (int bit = 0; bit < 40; ++bit) {
        root = std::sqrt(root);
        remainder *= 2;
        if (remainder >= tick_rate) {
            remainder -= tick_rate;
            kept *= root;
        }
    }
    return static_cast<float>(1 - kept);
}

} // namespace

void CharacterProfile::describe(Keys& keys) const {
    constexpr float fastest = 500;
    constexpr float hardest = 100'000;
    constexpr float longest = 60;
    Tuning::describe(keys);
    keys.add("body.radius", body.radius, 0.05F, 5.0F);
    keys.add("body.height", body.height, 0.1F, 20.0F);
    keys.add("body.step_height", body.step_height, 0.0F, 5.0F);
    keys.add("body.max_slope", body.max_slope, 0.0F, 85.0F);
    keys.add("walk.model", walk.model, {"linear", "smooth", "tank", "quake"});
    keys.add("walk.speed", walk.speed, 0.0F, fastest);
    keys.add("walk.acceleration", walk.acceleration, 0.0F, hardest);
    keys.add("walk.deceleration", walk.deceleration, 0.0F, hardest);
    keys.add("air.gravity", air.gravity, 0.0F, 1000.0F);
    keys.add("air.max_fall_speed", air.max_fall_speed, 0.0F, fastest);
    keys.add("air.acceleration", air.acceleration, 0.0F, hardest);
    keys.add("air.control", air.control, 0.0F, 1.0F);
    keys.add("air.keep_momentum", air.keep_momentum);
    keys.add("jump.speed", jump.speed, 0.0F, fastest);
    keys.add("jump.coyote_time", jump.coyote_time, longest);
    keys.add("jump.buffer_time", jump.buffer_time, longest);
    keys.add("jump.cooldown", jump.cooldown, longest);
    keys.add("wall_jump.max_count", wall_jump.max_count, 0, 255);
    keys.add("wall_jump.reach", wall_jump.reach, 0.0F, 10.0F);
    keys.add("wall_jump.push_speed", wall_jump.push_speed, 0.0F, fastest);
    keys.add("wall_jump.up_speed", wall_jump.up_speed, 0.0F, fastest);
    keys.add("dash.speed", dash.speed, 0.0F, fastest);
    keys.add("dash.duration", dash.duration, longest);
    keys.add("dash.cooldown", dash.cooldown, longest);
    keys.add("dash.gravity_scale", dash.gravity_scale, 0.0F, 10.0F);
    keys.add("slam.speed", slam.speed, 0.0F, fastest);
    keys.add("crouch.height", crouch.height, 0.0F, 20.0F);
    keys.add("crouch.speed_scale", crouch.speed_scale, 0.0F, 1.0F);
    keys.add("facing.mode", facing.mode, {"view", "movement"});
    keys.add("facing.turn_still", facing.turn_still, 0.0F, hardest);
    keys.add("facing.turn_moving", facing.turn_moving, 0.0F, hardest);
    keys.add("smooth.accelerate", smooth.accelerate, 0.0F, 1.0F);
    keys.add("smooth.decelerate", smooth.decelerate, 0.0F, 1.0F);
    keys.add("smooth.brake_on_reverse", smooth.brake_on_reverse);
    keys.add("tank.held_gain", tank.held_gain, 0.0F, 10.0F);
    keys.add("tank.max_held", tank.max_held, 0.0F, 100.0F);
    keys.add("tank.idle_gain", tank.idle_gain, 0.0F, 10.0F);
    keys.add("tank.drive", tank.drive, 0.0F, 1000.0F);
    keys.add("tank.brake", tank.brake, 0.0F, 1000.0F);
    keys.add("tank.max_speed", tank.max_speed, 0.0F, 100.0F);
    keys.add("tank.unit", tank.unit, 0.0F, 1.0F);
    keys.add("tank.weight_gain", tank.weight_gain, 0.0F, 100.0F);
    keys.add("tank.weight_loss", tank.weight_loss, 0.0F, 100.0F);
    keys.add("tank.max_weight", tank.max_weight, 1.0F, 1000.0F);
    keys.add("tank.dead_zone", tank.dead_zone, 0.0F, 0.7F);
    keys.add("players.collide", players.collide);
    keys.add("players.push_speed", players.push_speed, 0.0F, 100.0F);

    detail::Lister::set_built_in(keys, true);
    keys.add("air.fall_gravity_scale", air.fall_gravity_scale, 0.0F, 10.0F);
    keys.add("air.exact_arc", air.exact_arc);
    keys.add("air.surf", air.surf);
    keys.add("jump.air_count", jump.air_count, 0, 255);
    keys.add("jump.air_speed", jump.air_speed, 0.0F, fastest);
    keys.add("jump.release_scale", jump.release_scale, 0.0F, 1.0F);
    keys.add("jump.auto_repeat", jump.auto_repeat);
    keys.add("sprint.speed", sprint.speed, 0.0F, fastest);
    keys.add("slide.min_speed", slide.min_speed, 0.0F, fastest);
    keys.add("slide.boost", slide.boost, 0.0F, fastest);
    keys.add("slide.friction", slide.friction, 0.0F, hardest);
    keys.add("slide.cooldown", slide.cooldown, longest);
    keys.add("wall_run.duration", wall_run.duration, longest);
    keys.add("wall_run.min_speed", wall_run.min_speed, 0.0F, fastest);
    keys.add("wall_run.gravity_scale", wall_run.gravity_scale, 0.0F, 10.0F);
    keys.add("mantle.height", mantle.height, 0.0F, 20.0F);
    keys.add("mantle.duration", mantle.duration, longest);
    keys.add("ladder.speed", ladder.speed, 0.0F, fastest);
    keys.add("swim.speed", swim.speed, 0.0F, fastest);
    keys.add("swim.buoyancy", swim.buoyancy, -1000.0F, 1000.0F);
    keys.add("swim.drag", swim.drag, 0.0F, 1000.0F);
    keys.add("swim.edge_height", swim.edge_height, 0.0F, 20.0F);
    keys.add("quake.friction", quake.friction, 0.0F, 1000.0F);
    keys.add("quake.stop_speed", quake.stop_speed, 0.0F, fastest);
    keys.add("quake.accelerate", quake.accelerate, 0.0F, hardest);
    keys.add("quake.air_accelerate", quake.air_accelerate, 0.0F, hardest);
    keys.add("quake.air_speed_cap", quake.air_speed_cap, 0.0F, fastest);
    detail::Lister::set_built_in(keys, false);
}

void CharacterProfile::derive() {
    Tuning::derive();
    if (body.height < 2 * body.radius) {
        throw BadInput("body.height must be at least twice body.radius");
    }
    derived.floor_normal_y = detail::floor_normal_y_for(body.max_slope);
    derived.crouched_height = std::clamp(crouch.height, 2 * body.radius, body.height);
    derived.accelerate_share = share_per_tick(smooth.accelerate, tick_rate);
    derived.decelerate_share = share_per_tick(smooth.decelerate, tick_rate);
}

} // namespace surefoot
