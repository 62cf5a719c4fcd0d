#include "game/action.hpp"

namespace surefoot::detail {
namespace {

void apply(const GameInfo& game, void* state, const void* profile, const Action& action,
           Step& step) {
    Body& body = body_of(game, state);
    const auto teleports = static_cast<std::uint8_t>(body.teleports + 1);
    // Orders come before the move, when platforms still stand where the last tick left them.
    Step before(step.world, step.tick - 1, {}, step.cache);
    switch (action.kind) {
    case Action::Kind::impulse: game.impulse(state, action.velocity); break;
    case Action::Kind::teleport:
        body = {action.spawn.position, {}, PlatformId::none, teleports};
        game.place(state, action.spawn.yaw, profile, before);
        break;
    case Action::Kind::respawn:
        spawn_into(game, state, action.spawn, profile, before);
        body.teleports = teleports;
        step.emit({EventKind::respawned});
        break;
    case Action::Kind::assign:
        write_bits(game.state.fields.at(action.field), state, action.bits);
        break;
    }
}

} // namespace

void spawn_into(const GameInfo& game, void* state, const Spawn& spawn, const void* profile,
                Step& step) {
    std::memcpy(state, game.state.defaults.data(), game.state.defaults.size());
    body_of(game, state).position = spawn.position;
    game.place(state, spawn.yaw, profile, step);
}

void run_tick(const GameInfo& game, void* state, const void* input, const void* profile,
              std::span<const Action> actions, Step& step) {
    for (const Action& action : actions) {
        apply(game, state, profile, action, step);
    }
    game.step(state, input, profile, step);
}

} // namespace surefoot::detail
