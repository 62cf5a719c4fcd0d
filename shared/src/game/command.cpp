#include "game/command.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

/// Buttons that are down stay down, or the next input would seem to press them.
void respawn(const GameInfo& game, void* state, const Spawn& spawn, const void* profile,
             Step& step) {
    const auto* before = static_cast<const std::byte*>(state);
    std::array<std::byte, max_state_bytes> kept; // only what is written is read
    std::size_t used = 0;
    for (const FieldInfo& field : game.state.fields) {
        if (field.buttons) {
            std::memcpy(&kept[used], before + field.offset, byte_width(field.type));
            used += byte_width(field.type);
        }
    }
    game.spawn(state, spawn, profile, step);
    used = 0;
    for (const FieldInfo& field : game.state.fields) {
        if (field.buttons) {
            std::memcpy(static_cast<std::byte*>(state) + field.offset, &kept[used],
                        byte_width(field.type));
            used += byte_width(field.type);
        }
    }
}

void apply(const GameInfo& game, void* state, const void* profile, const Command& command,
           Step& step) {
    Body& body = game.body(state);
    const auto teleports = static_cast<std::uint8_t>(body.teleports + 1);
    // Orders come before the move, when platforms still stand where the last tick left them.
    Step before(step.world, step.tick - 1, {}, step.cache);
    switch (command.kind) {
    case Command::Kind::impulse: game.impulse(state, command.velocity); break;
    case Command::Kind::teleport:
        body = {command.spawn.position, {}, PlatformId::none, teleports};
        game.place(state, command.spawn.yaw, profile, before);
        break;
    case Command::Kind::respawn:
        respawn(game, state, command.spawn, profile, before);
        body.teleports = teleports;
        step.emit({EventKind::respawned});
        break;
    case Command::Kind::assign:
        write_bits(game.state.fields.at(command.field), state, command.bits);
        break;
    }
}

} // namespace

void run_tick(const GameInfo& game, void* state, const void* input, const void* profile,
              std::span<const Command> commands, Step& step) {
    for (const Command& command : commands) {
        apply(game, state, profile, command, step);
    }
    game.step(state, input, profile, step);
}

} // namespace surefoot::detail
