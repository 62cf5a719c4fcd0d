#include "movement/rules.hpp"

namespace surefoot::detail {

void respawn(Stepping& now) {
    constexpr float depth = 50;
    CharacterState& state = now.state;
    const Level& level = now.step.world.level();
    const auto& spawns = level.data().spawns;
    if (state.position.y >= geometry_of(level).travel().min.y - depth || spawns.empty()) {
        return;
    }
    const auto distance = [&](const Spawn& spawn) {
        return length(horizontal(spawn.position - state.position));
    };
    const Spawn& nearest =
        *std::min_element(spawns.begin(), spawns.end(), [&](const Spawn& a, const Spawn& b) {
            return distance(a) < distance(b);
        });
    CharacterState fresh;
    fresh.position = nearest.position;
    fresh.teleports = static_cast<std::uint8_t>(state.teleports + 1);
    fresh.held = state.held;
    state = fresh;
    Character::place(state, nearest.yaw, now.profile, now.step);
    now.step.emit({EventKind::respawned});
}

} // namespace surefoot::detail
