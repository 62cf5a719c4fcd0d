#include "movement/stance.hpp"

namespace surefoot::detail {
namespace {

SUREFOOT_NOINLINE bool met_kill_volume(const Stepping& now) {
    return now.step.world.first_volume("kill", now.path()).has_value();
}

SUREFOOT_NOINLINE void start_afresh(Stepping& now) {
    CharacterState& state = now.state;
    const auto& spawns = now.step.world.level().data().spawns;
    if (spawns.empty()) {
        return;
    }
    const auto distance = [&](const Spawn& spawn) {
        return length(horizontal(spawn.position - state.position));
    };
    const Spawn& nearest =
        *std::min_element(spawns.begin(), spawns.end(), [&](const Spawn& a, const Spawn& b) {
            return distance(a) < distance(b);
        });
    take_stance(now, CharacterStance::plain);
    CharacterState fresh;
    fresh.position = nearest.position;
    fresh.teleports = static_cast<std::uint8_t>(state.teleports + 1);
    fresh.held = state.held;
    state = fresh;
    Character::place(state, nearest.yaw, now.profile, now.step);
    now.departure = state.position;
    now.step.emit({EventKind::respawned});
}

} // namespace

void respawn(Stepping& now) {
    constexpr float depth = 50;
    const World& world = now.step.world;
    if (now.state.position.y < geometry_of(world.level()).travel().min.y - depth ||
        (has_volumes(world) && met_kill_volume(now))) {
        start_afresh(now);
    }
}

} // namespace surefoot::detail
