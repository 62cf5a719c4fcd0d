#include "movement/stance.hpp"

namespace surefoot::detail {
namespace {

/// The share of a floating body's height that is under water.
constexpr float draught = 0.7F;

struct Water {
    /// Of the surface, above the feet.
    float depth = 0;
    PlatformId platform = PlatformId::none;
};

/// The water that the middle of a standing body is in. Boxes on top of each other are one pool.
std::optional<Water> water_around(const Stepping& now) {
    constexpr int most_boxes = 4;
    constexpr float seam = 0.01F;
    std::optional<Water> water;
    float height = now.profile.body.height / 2;
    for (int box = 0; box < most_boxes; ++box) {
        const auto touch = volume_at(now, "water", {}, height);
        if (!touch) {
            break;
        }
        water = {height + touch->top, touch->volume->platform};
        height = water->depth + seam;
    }
    return water;
}

/// The move as the view tilts it, with jump as up.
Vec3 stroke(const Stepping& now) {
    const float yaw = now.input.yaw();
    const Vec3 tilt = (direction(yaw, now.input.pitch()) - direction(yaw)) * now.forward;
    const Vec3 rise{0, now.holds(button::jump) ? 1.0F : 0.0F, 0};
    return no_longer_than(now.wish + tilt + rise, 1);
}

void paddle(Stepping& now, const Water& water) {
    constexpr float settling_rate = 6;
    constexpr float still = 1e-3F;
    const CharacterProfile& profile = now.profile;
    const auto& keys = profile.swim;
    const float speed = keys.speed * now.speed_scale;
    if (!now.state.grounded) {
        move_with(now, water.platform);
    }
    const Vec3 before = now.state.velocity;
    const Vec3 push = stroke(now) * (speed * keys.drag) + Vec3{0, keys.buoyancy, 0};
    Vec3 velocity = (before + push * profile.dt) / (1 + keys.drag * profile.dt);

    // It eases up to where it floats. Only a body that was thrown faster than it swims flies out.
    const bool thrown = (before.y - speed) * keys.drag > std::max(keys.buoyancy, 0.0F) + 0.1F;
    const float below = water.depth - draught * profile.body.height;
    if (!thrown) {
        velocity.y = std::min(velocity.y, std::abs(below) > still ? below * settling_rate : 0);
    }
    if (now.wish == Vec3{} && length(horizontal(velocity)) < still) {
        velocity = {0, velocity.y, 0};
    }
    now.state.velocity = velocity;
}

SUREFOOT_NOINLINE void follow_water(Stepping& now) {
    CharacterState& state = now.state;
    const auto& keys = now.profile.swim;
    // An edge and a ladder lead out of a pool.
    if (state.stance == CharacterStance::mantling || state.stance == CharacterStance::climbing) {
        return;
    }
    const auto water = keys.speed > 0 ? water_around(now) : std::nullopt;
    if (!water) {
        if (state.stance >= CharacterStance::swimming) {
            take_stance(now, CharacterStance::plain);
        }
        return;
    }
    if (state.stance != CharacterStance::swimming) {
        take_stance(now, CharacterStance::swimming);
        now.step.emit({EventKind::entered_water, {}, length(state.velocity)});
    }
    refresh_moves(state);
    state.coyote_ticks = 0;
    now.use(now.input.buttons & button::jump);
    const bool at_surface = water->depth < now.profile.body.height;
    if (state.dash_ticks == 0 &&
        !(at_surface && grab_ledge(now, water->depth + keys.edge_height))) {
        paddle(now, *water);
    }
}

} // namespace

void swim(Stepping& now) {
    // It also ends a stance that does not exist, which a state from the network may hold.
    if (has_volumes(now.step.world) || now.state.stance >= CharacterStance::swimming) {
        follow_water(now);
    }
}

} // namespace surefoot::detail
