#include "game/action.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

/// Buttons that are down stay down, or the next input would seem to press them.
void respawn(const GameInfo& game, void* state, const Spawn& spawn, const void* profile,
             Step& step) {
    const auto held = std::ranges::find_if(game.state.fields, &Field::buttons);
    const bool has_held = held != game.state.fields.end();
    const std::uint64_t bits = has_held ? read_bits(*held, state) : 0;
    spawn_into(game, state, spawn, profile, step);
    if (has_held) {
        write_bits(*held, state, bits);
    }
}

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
        respawn(game, state, action.spawn, profile, before);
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
