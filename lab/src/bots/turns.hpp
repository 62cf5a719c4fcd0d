#pragma once

#include "bots/duellist.hpp"

#include <surefoot/pilot.hpp>
#include <surefoot/scenario.hpp>
#include <surefoot/wanderer.hpp>

#include <variant>

namespace surefoot::detail {

/// One bot's turns, each with what the scenario's built-in bot would do.
class BotTurns {
public:
    BotTurns(const Scenario& scenario, int tick_rate, int bot)
        : bot_(bot), seed_(Hash().add("pilot").add(scenario.seed).add(bot).value()),
          built_in_(Wanderer(scenario.seed, tick_rate, bot)) {
        if (scenario.bots == BotStyle::duel) {
            built_in_ = Duellist(scenario.seed, tick_rate, bot);
        }
    }

    BotTurn next(Tick tick) {
        return {bot_, tick, std::visit([](auto& bot) { return bot.next(); }, built_in_), seed_};
    }

private:
    int bot_;
    std::uint64_t seed_;
    std::variant<Wanderer, Duellist> built_in_;
};

} // namespace surefoot::detail
