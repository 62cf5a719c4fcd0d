#include "movement/rules.hpp"

namespace surefoot {
namespace {

using namespace detail;

void read_input(Stepping& now) {
    now.presses = now.state.presses(now.input);
    now.state.held = now.input.buttons;
    const Vec3 move{now.input.move_x(), 0, -now.input.move_y()};
    if (now.profile.walk.model == WalkModel::tank) {
        now.wish = move;
    } else {
        const auto [sin, cos] = sin_cos(now.input.yaw());
        now.wish = {move.x * cos + move.z * sin, 0, move.z * cos - move.x * sin};
    }
    if (dot(move, move) > 1) {
        now.move_scale = 1 / length(move);
        now.wish = now.wish * now.move_scale;
    }
}

template <class Vector> auto size_of(Vector v) {
    return std::abs(v.x) + std::abs(v.y) + std::abs(v.z);
}

void tidy_motion(CharacterState& state) {
    if (!(size_of(state.position) <= max_distance)) [[unlikely]] {
        state.position = tidy(state.position);
    }
    state.velocity = tidy(state.velocity);
}

[[gnu::cold, gnu::noinline]] void tidy_each_field(CharacterState& state) {
    constexpr float large = 1e4F;
    tidy_motion(state);
    state.floor_normal = {tidy(state.floor_normal.x, 1.0F), tidy(state.floor_normal.y, 1.0F),
                          tidy(state.floor_normal.z, 1.0F)};
    state.foothold = tidy(state.foothold, max_speed);
    state.yaw = wrap_degrees(state.yaw);
    state.tank.held = tidy(state.tank.held, large);
    state.tank.idle = tidy(state.tank.idle, large);
}

/// A state may come from a game's own code or from the network, and hold anything.
void tidy_all(CharacterState& state) {
    const float others = size_of(state.velocity) + size_of(state.floor_normal) +
                         size_of(Vec3{state.foothold, state.tank.held, state.tank.idle}) +
                         std::abs(state.yaw);
    if (!(size_of(state.position) <= max_distance && others <= max_speed)) {
        tidy_each_field(state);
    }
}

} // namespace

// Everything that it calls is inlined, except for what is marked `noinline` as large or rare.
[[gnu::flatten]] void Character::step(State& state, const Input& input, const Profile& profile,
                                      Step& step) {
    tidy_all(state);
    Surroundings around(step.world, step.tick, state.position, step.cache);
    Stepping now{state, input, profile, step, around};
    read_input(now);

    ride(now);
    crouch(now);
    walk(now);
    fall(now);
    dash(now);
    slam(now);
    jump(now);
    launch(now);
    travel(now);
    face(now);
    respawn(now);

    tidy_motion(state);
}

Capsule Character::shape(const State& state, const Profile& profile) {
    return {profile.body.radius,
            state.crouched ? profile.derived.crouched_height : profile.body.height};
}

float Character::push_speed(const Profile& profile) {
    return profile.players.collide ? profile.players.push_speed : 0;
}

void Character::impulse(State& state, Vec3 velocity) {
    state.velocity = tidy(state.velocity + velocity);
    state.keeps_momentum = true;
    if (velocity.y > 0) {
        take_off(state);
    }
}

[[gnu::noinline]] void Character::place(State& state, float yaw, const Profile& profile,
                                        Step& step) {
    constexpr float floor_reach = 2e-3F;
    tidy_all(state);
    state.yaw = state.spawn_yaw = wrap_degrees(yaw);
    state.dash_ticks = 0;
    take_off(state);
    Surroundings around(step.world, step.tick, state.position, step.cache);
    Motion motion{state.position, {0, -floor_reach, 0}};
    move(around, walker_of(state, profile), motion, 1);
    if (motion.touched) {
        state.position = tidy(motion.position);
        set_footing(state, motion.footing);
    }
}

Position Character::eye(const State& state, const Profile& profile) {
    const Capsule capsule = shape(state, profile);
    return state.position + Vec3{0, capsule.height - capsule.radius / 2, 0};
}

void CharacterInput::set_move(float x, float y) {
    // Scaling both keeps the direction of a vector that is too long.
    const float scale = move_steps / std::max({std::abs(x), std::abs(y), 1.0F});
    move_x_ = static_cast<std::int8_t>(std::lround(tidy(x * scale, move_steps)));
    move_y_ = static_cast<std::int8_t>(std::lround(tidy(y * scale, move_steps)));
}

void CharacterInput::set_view(float yaw, float pitch) {
    yaw_ = static_cast<std::uint16_t>(std::lround(wrap_degrees(yaw) / degrees_per_step));
    pitch_ = static_cast<std::int16_t>(std::lround(tidy(pitch, 90.0F) / degrees_per_step));
}

void CharacterState::describe(Fields& fields) const {
    Body::describe(fields);
    fields.add("yaw", yaw).visible(1, Blend::angle);
    fields.add("spawn_yaw", spawn_yaw);
    fields.add("pitch", pitch).visible(1);
    fields.add("grounded", grounded);
    fields.add("crouched", crouched).visible();
    fields.add("wall_jumps", wall_jumps);
    fields.add("dash_ticks", dash_ticks);
    fields.add("dash_cooldown", dash_cooldown);
    fields.add("held", held).buttons();
    fields.add("keeps_momentum", keeps_momentum);
    fields.add("on_jump_pad", on_jump_pad);
    fields.add("coyote_ticks", coyote_ticks);
    fields.add("jump_buffer", jump_buffer);
    fields.add("jump_cooldown", jump_cooldown);
    fields.add("floor_normal", floor_normal);
    fields.add("foothold", foothold);
    fields.add("turn", turn);
    fields.add("forward", forward);
    fields.add("tank.held", tank.held);
    fields.add("tank.idle", tank.idle);
    fields.add("tank.forward", tank.weights[0]);
    fields.add("tank.back", tank.weights[1]);
    fields.add("tank.left", tank.weights[2]);
    fields.add("tank.right", tank.weights[3]);
}

} // namespace surefoot
