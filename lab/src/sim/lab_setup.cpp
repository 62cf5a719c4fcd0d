#include "sim/lab_setup.hpp"

#include "scenario/rules.hpp"

#include <surefoot/error.hpp>

namespace surefoot::detail {

LabSetup::LabSetup(const LabGame& in_game, const LabOptions& in_options,
                   const Scenario& in_scenario)
    : game(in_game), options(in_options), scenario(in_scenario),
      level(options.level ? options.level : load_level("arena")),
      profile(game.info->profile.defaults) {
    check_scenario(scenario);
    if (!game.pilot.raw_play) {
        throw BadInput(
            "the lab needs `bot` or `pilot` to be set: only the character's input can wander");
    }
    if (options.shots && !game.press_fire) {
        throw BadInput("the lab's `shots` needs a game whose types derive from the character's");
    }
    std::memcpy(profile.data(), game.profile, profile.size());
    game.info->profile.prepare(profile.data());
    tick_rate = game.info->profile.tuning(profile.data()).tick_rate;
    ticks = std::llround(scenario.seconds * tick_rate);
}

} // namespace surefoot::detail
