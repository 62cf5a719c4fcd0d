#pragma once

#include "game/action.hpp"

#include <surefoot/server.hpp>

namespace surefoot::detail {

/// Hears everything that the authority makes final, in an order that can be run again.
/// Players confirm at their own pace, so one player's ticks may trail another's by the grace time.
class Journal {
public:
    virtual ~Journal() = default;

    /// The level from `tick` on. It comes first, and every body is spawned again after it.
    virtual void level(Tick tick, const Level& level) = 0;
    /// Comes before any tick that the run affects.
    virtual void platform_run(const PlatformRun& run) = 0;
    virtual void joined(PlayerId player, std::string_view name) = 0;
    /// The player's next confirmed tick is `tick + 1`.
    virtual void spawned(PlayerId player, Tick tick, const void* state) = 0;
    /// Comes before `spawned`, and before the first confirmed tick that uses another profile.
    virtual void profile(PlayerId player, const void* profile) = 0;
    /// `state` is what `run_tick` made of the player's last state with these arguments.
    virtual void confirmed(PlayerId player, Tick tick, const void* input, Vec3 push,
                           std::span<const Action> actions, const void* state) = 0;
    virtual void left(PlayerId player) = 0;
    /// The server has run `tick`.
    virtual void tick_ended(Tick tick) = 0;
    /// Nothing follows.
    virtual void finish() = 0;
};

/// A journal that writes a recording.
std::unique_ptr<Journal> make_recorder(const GameInfo& game, int tick_rate, RecordingSink sink);

} // namespace surefoot::detail
