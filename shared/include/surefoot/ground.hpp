#pragma once

// The character's way over floors, slopes, stairs and platforms, for a game with a step of its own:
//
//     struct State : Body {
//         GroundState ground;
//         void describe(Fields& fields) const {
//             Body::describe(fields);
//             ground.describe(fields);
//         }
//     };
//
//     static void step(State& state, const Input& input, const Profile& profile, Step& step) {
//         state.velocity.x = input.right * profile.speed;
//         state.velocity.y -= profile.gravity * profile.dt;
//         move_over_ground(state, state.ground, {shape(state, profile)}, step);
//     }

#include <surefoot/game.hpp>

namespace surefoot {

/// A body's shape, and what it can walk on. They may change from one tick to the next.
struct GroundRules {
    /// The body.
    Capsule capsule{0.4F, 1.8F};
    /// The highest ledge that walking climbs or follows down.
    float step_height = 0.35F;
    /// The steepest floor, in degrees up to 85.
    float max_slope = 45;
    /// Whether a steep face may turn speed in the air upward.
    bool surf = false;
};

/// What the ground mover remembers between ticks. A game reads it, and leaves it to the mover.
struct GroundState {
    /// Whether the body stands on something. Its velocity is then relative to that.
    bool grounded = false;
    /// The normal of the floor. Zero in the air, and when wedged between steep faces.
    Vec3 floor_normal{};
    /// How far above the feet the body's floor is, as on a slope or the edge of a stair.
    float foothold = 0;
    /// What the floor is made of. `Level::material` gives its friction.
    MaterialId floor_material = MaterialId::none;
    /// In the air, the part of the velocity that came from a platform or a conveyor. Steer the
    /// rest, and a jump on a moving deck lands where it would on a still one.
    Vec3 inherited_velocity{};
    /// The platform that has crushed the body and is still passing through it.
    PlatformId crushed_by = PlatformId::none;

    /// Lists the fields. Call it from the state's own `describe`.
    void describe(Fields& fields) const {
        fields.add("ground.grounded", grounded);
        fields.add("ground.floor_normal", floor_normal);
        fields.add("ground.foothold", foothold);
        fields.add("ground.floor_material", floor_material);
        fields.add("ground.inherited_velocity", inherited_velocity);
        fields.add("ground.crushed_by", crushed_by);
    }
};

/// Moves a body for one tick: with platforms and conveyors, by `step.push`, and by its velocity,
/// which loses what runs into things. A velocity that points up leaves the ground. Gravity and
/// steering are the caller's. It emits `landed`, `stepped_up` and `crushed`, eases over stairs, and
/// returns whether the body ran into anything.
bool move_over_ground(Body& body, GroundState& ground, const GroundRules& rules, Step& step);

/// Frees a body that was just put somewhere and finds the floor under it. Call it from `place`.
void place_on_ground(Body& body, GroundState& ground, const GroundRules& rules, Step& step);

} // namespace surefoot
