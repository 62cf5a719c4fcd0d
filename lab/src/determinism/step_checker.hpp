#pragma once

#include "game/random.hpp"
#include "game/schema.hpp"

#include <surefoot/lab.hpp>

#include <map>

namespace surefoot::detail {

/// Each run of this many ticks is run again backwards, as a rollback runs old ticks after new.
inline constexpr TickCount ticks_a_round = 60;

/// One step of one bot, and what came of it the first time.
struct Trial {
    int bot = 0;
    Tick tick;
    Vec3 push;
    Blob before;
    Blob input;
    Blob profile;
    Blob after{};
};

/// Now and then, as from another player.
Vec3 random_push(Random& random, const GameInfo& game, const void* profile);

/// Runs trials again, in one world.
class StepChecker {
public:
    StepChecker(const GameInfo& game, World world) : game_(game), world_(std::move(world)) {}

    /// Runs a trial for the first time, and then in every other way.
    std::optional<Nondeterminism> check(Trial trial);
    /// The state that the last trial gave.
    [[nodiscard]] const Blob& last_state() const { return trials_.back().after; }
    /// Runs all its trials again, and returns the earliest difference.
    std::optional<Nondeterminism> repeat_backwards();

private:
    using Cause = Nondeterminism::Cause;

    Blob step(const Trial& trial, Cause suspect);
    std::optional<Nondeterminism> compare(const Trial& trial, Cause suspect);
    std::optional<Nondeterminism> vary(const Trial& trial);
    bool is_to_blame(const Trial& trial, Cause suspect);

    const GameInfo& game_;
    World world_;
    std::map<int, CollisionCache> caches_;
    std::vector<Trial> trials_;
};

} // namespace surefoot::detail
