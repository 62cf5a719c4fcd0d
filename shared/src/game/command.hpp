#pragma once

#include "game/schema.hpp"

namespace surefoot::detail {

/// A change that the server makes to one body. Every run of its tick, on the server, on the client
/// or from a recording, applies it the same way.
struct Command {
    enum class Kind : std::uint8_t { impulse, teleport, respawn, assign, of_game, end_projectile };

    Kind kind = Kind::impulse;
    /// Of an impulse.
    Vec3 velocity{};
    /// Of a teleport or a respawn.
    Spawn spawn{};
    /// Of an assignment: an index into the state's fields, and its new bits. Of a projectile's end:
    /// its slot's first field, and the low bits of the tick of its launch.
    std::uint16_t field = 0;
    std::uint64_t bits = 0;
    /// Of one of the game's own: its type and its packed fields.
    GameTypeId type{};
    std::uint8_t size = 0;
    std::array<std::byte, max_command_bytes> packed{};

    /// One of the game's own. Throws `BadInput` if the type is no command or a number is not
    /// finite.
    static Command of(const GameInfo& game, GameTypeId type, const void* value);
};

/// Whether a command that came from outside is one that a server of this game could have given.
bool is_valid(const GameInfo& game, const Command& command);

void apply_command(const GameInfo& game, void* state, const void* profile, const Command& command,
                   Step& step);

/// One whole tick of one player: the commands, then the game's step.
void run_tick(const GameInfo& game, void* state, const void* input, const void* profile,
              std::span<const Command> commands, Step& step);

} // namespace surefoot::detail
