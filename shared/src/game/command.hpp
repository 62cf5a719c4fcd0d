#pragma once

#include "game/schema.hpp"

namespace surefoot::detail {

/// An order from the server to one player. It is logged by tick, so every run of that tick, in the
/// authority or from a recording, applies it the same way.
struct Command {
    enum class Kind : std::uint8_t { impulse, teleport, respawn, assign };

    Kind kind = Kind::impulse;
    /// Of an impulse.
    Vec3 velocity{};
    /// Of a teleport or a respawn.
    Spawn spawn{};
    /// Of an assignment: an index into the state's fields, and its new bits.
    std::uint16_t field = 0;
    std::uint64_t bits = 0;
};

/// One whole tick of one player: the orders, then the game's step.
void run_tick(const GameInfo& game, void* state, const void* input, const void* profile,
              std::span<const Command> commands, Step& step);

} // namespace surefoot::detail
