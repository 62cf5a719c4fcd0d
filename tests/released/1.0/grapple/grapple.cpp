#include "grapple.hpp"

#include <algorithm>

using namespace surefoot;

namespace {

void throw_hook(GrappleState& state, const CharacterInput& input, const GrappleProfile& profile,
                Step& step) {
    const Ray aim{Character::eye(state, profile), direction(input.yaw(), input.pitch()),
                  profile.grapple.range};
    const std::optional<Hit> hit = step.world.raycast(aim, step.tick);
    if (hit && hit->platform == PlatformId::none) { // a platform would leave the anchor behind
        state.roped = true;
        state.anchor = hit->point;
        step.emit({hooked, aim.direction, hit->distance});
    }
}

void reel_in(GrappleState& state, const GrappleProfile& profile) {
    constexpr float arms_length = 1;
    const Vec3 rope = state.anchor - Character::eye(state, profile);
    Character::impulse(state, normalized(rope) * profile.grapple.speed - state.velocity);
    state.stamina = std::max(state.stamina - profile.grapple.drain * profile.dt, 0.0F);
    state.roped = state.stamina > 0 && length(rope) > arms_length;
}

void rest(GrappleState& state, const GrappleProfile& profile) {
    state.stamina = std::min(state.stamina + profile.grapple.recovery * profile.dt, 1.0F);
}

} // namespace

void Grapple::step(State& state, const Input& input, const Profile& profile, Step& step) {
    constexpr float stamina_to_throw = 0.2F;
    if ((input.buttons & hook_button) == 0) {
        state.roped = false;
    } else if ((state.presses(input) & hook_button) != 0 && state.stamina >= stamina_to_throw) {
        throw_hook(state, input, profile, step);
    }
    if (state.roped) {
        reel_in(state, profile);
    } else {
        rest(state, profile);
    }
    Character::step(state, input, profile, step);
}

void Grapple::place(State& state, float yaw, const Profile& profile, Step& step) {
    state.roped = false; // a teleport leaves the rope behind
    Character::place(state, yaw, profile, step);
}
