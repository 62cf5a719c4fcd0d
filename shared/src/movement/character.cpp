#include "movement/stance.hpp"

namespace surefoot {

using namespace detail;

// Everything that it calls is inlined, except for what is marked `noinline` as large or rare.
SUREFOOT_FLATTEN void Character::step(State& state, const Input& input, const Profile& profile,
                                      Step& step) {
    tidy_all(state);
    Surroundings around(step.world, step.tick, state.position, step.cache);
    Stepping now(state, input, profile, step, around);
    read_input(state, input, profile, now, now);

    ride(now);
    crouch(now);

    if (may_take_stance(now)) {
        swim(now);
        climb(now);
        mantle(now);
        wall_run(now);
        slide(now);
        sprint(now);
    }

    walk(now);
    fall(now);
    dash(now);
    slam(now);
    jump(now);
    launch(now);

    move_body(now);
    face(now);
    teleport(now);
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
    state.moves.grip_ticks = 0;
    state.moves.may_cut_jump = false;
    if (velocity.y > 0) {
        // The rest of the footing stays, so that the next step can give it its platform's speed.
        state.grounded = false;
        state.coyote_ticks = 0;
    }
}

SUREFOOT_NOINLINE void Character::place(State& state, float yaw, const Profile& profile,
                                        Step& step) {
    constexpr float floor_reach = 2e-3F;
    tidy_all(state);
    state.yaw = state.spawn_yaw = wrap_degrees(yaw);
    state.dash_ticks = 0;
    state.inherited_velocity = {};
    state.crushed_by = PlatformId::none;
    state.moves.grip_ticks = 0;
    state.moves.may_cut_jump = false;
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

    detail::Lister::set_built_in(fields, true);
    fields.add("stance", stance).visible();
    fields.add("moves.air_jumps", moves.air_jumps);
    fields.add("moves.may_cut_jump", moves.may_cut_jump);
    fields.add("moves.tucked", moves.tucked);
    fields.add("moves.arriving", moves.arriving);
    fields.add("moves.slide_cooldown", moves.slide_cooldown);
    fields.add("moves.grip_ticks", moves.grip_ticks);
    fields.add("moves.ladder_cooldown", moves.ladder_cooldown);
    fields.add("moves.platform", moves.platform);
    fields.add("moves.way", moves.way);
    fields.add("moves.wall_normal", moves.wall_normal);
    fields.add("moves.wall_point", moves.wall_point);
    fields.add("inherited_velocity", inherited_velocity);
    fields.add("crushed_by", crushed_by);
    fields.add("floor_material", floor_material);
    detail::Lister::set_built_in(fields, false);
}

} // namespace surefoot
