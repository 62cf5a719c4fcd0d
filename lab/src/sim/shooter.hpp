#pragma once

#include "bots/bot.hpp"
#include "game/random.hpp"

#include <surefoot/lab.hpp>

#include <deque>

namespace surefoot::detail {

/// One bot's shots: aimed at what it draws, and judged by the server's lag compensation.
class Shooter {
public:
    Shooter(const LabGame& game, Random random)
        : game_(game), random_(random), drawn_(game.info->state.defaults) {}

    /// Call it after each update, so that a shot is aimed at the newest picture.
    void aim(Bot& bot, Time now);
    /// Adds the press to an input, if a target is in sight.
    void fire(Bot& bot, Tick tick, void* input);
    void confirmed(const ServerCore& server, const ConfirmedTick& tick, Tally& tally);

private:
    struct Shot {
        PlayerId target;
        Ray ray;
        Tick tick{};
    };

    const LabGame& game_;
    Random random_;
    Blob drawn_;
    Time now_{};
    Time reloaded_at_{};
    std::optional<Shot> aimed_;
    std::deque<Shot> in_flight_;
};

} // namespace surefoot::detail
