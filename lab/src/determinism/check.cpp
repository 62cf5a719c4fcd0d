#include "bots/bot.hpp"
#include "determinism/step_checker.hpp"
#include "report/figures.hpp"
#include "sim/lab_setup.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

namespace surefoot {
namespace detail {
namespace {

using Cause = Nondeterminism::Cause;

/// Steps each bot's body alone, from the first tick on.
std::optional<Nondeterminism> check_offline(const LabSetup& setup) {
    const GameInfo& game = *setup.game.info;
    const World world(setup.level, setup.tick_rate);
    const Tick first_tick = setup.options.server.first_tick;
    const std::vector<Spawn>& spawns = setup.level->data().spawns;
    Random random(setup.scenario.seed);
    std::vector<BotTurns> turns;
    std::vector<Blob> states(setup.scenario.players, game.state.defaults);
    for (int bot = 0; bot < setup.scenario.players; ++bot) {
        Step step(world, first_tick);
        game.spawn(states[bot].data(), spawns[bot % spawns.size()], setup.profile.data(), step);
        turns.emplace_back(setup.scenario, setup.tick_rate, bot);
    }
    for (TickCount done = 0; done < setup.ticks;) {
        StepChecker round(game, world);
        for (const TickCount end = std::min(done + ticks_a_round, setup.ticks); done < end;) {
            const Tick tick = first_tick + ++done;
            for (int bot = 0; bot < setup.scenario.players; ++bot) {
                Blob input = game.input.defaults;
                setup.game.offline_bot(turns[bot].next(tick), states[bot].data(), input.data());
                if (auto finding =
                        round.check({bot, tick, random_push(random, game, setup.profile.data()),
                                     states[bot], input, setup.profile})) {
                    return finding;
                }
                states[bot] = round.last_state();
            }
        }
        if (auto finding = round.repeat_backwards()) {
            return finding;
        }
    }
    return {};
}

/// Plays a real match on a perfect link, and steps each state that the server confirms.
class MatchCheck {
public:
    explicit MatchCheck(const LabSetup& setup)
        : setup_(setup), game_(*setup.game.info), random_(setup.scenario.seed) {}

    std::optional<Nondeterminism> run() {
        LabGame watched = setup_.game;
        watched.pilot.raw_play = [this, play = watched.pilot.raw_play](
                                     const BotTurn& turn, ClientCore& client, void* input) {
            play(turn, client, input);
            bots_[client.id()] = turn.bot;
            inputs_[{client.id(), turn.tick}] = copy_of(input, game_.input.defaults);
        };
        watched.make_server = [this](Transport& transport, std::shared_ptr<const Level> level,
                                     const ServerOptions& options) {
            auto server = setup_.game.make_server(transport, std::move(level), options);
            watch(*server);
            return server;
        };
        const Scenario& scenario = setup_.scenario;
        simulate(watched, setup_.options,
                 {.players = scenario.players,
                  .seconds = scenario.seconds,
                  .seed = scenario.seed,
                  .bots = scenario.bots});
        end_round();
        repeat_last_round();
        return finding_;
    }

private:
    static Blob copy_of(const void* value, const Blob& like) {
        const auto* first = static_cast<const std::byte*>(value);
        return {first, first + like.size()};
    }

    void watch(ServerCore& server) {
        call_first(server.on_raw_confirmed,
                   [this, &server](const ConfirmedTick& tick, const void* input,
                                   const void* state) { confirmed(server, tick, input, state); });
        call_first(server.on_tick, [this, &server](Tick tick) {
            if (tick.number % ticks_a_round == 0 || !world_) {
                world_ = server.world();
                end_round();
            }
        });
    }

    void confirmed(const ServerCore& server, const ConfirmedTick& tick, const void* input,
                   const void* state) {
        // The bot's own input has the members that did not travel.
        const auto chosen = inputs_.extract({tick.player, tick.tick});
        const Blob before =
            std::exchange(states_[tick.player], copy_of(state, game_.state.defaults));
        if (!before.empty() && !finding_) {
            const auto bot = bots_.find(tick.player);
            const void* profile = server.raw_profile(tick.player);
            waiting_.push_back({bot == bots_.end() ? -1 : bot->second, tick.tick,
                                random_push(random_, game_, profile), before,
                                chosen ? chosen.mapped() : copy_of(input, game_.input.defaults),
                                copy_of(profile, game_.profile.defaults)});
        }
    }

    /// A round is repeated only after the next one has been played, as the match has already run
    /// ticks that are later than its own.
    void end_round() {
        repeat_last_round();
        if (!world_) {
            return;
        }
        last_round_.emplace(game_, *world_);
        std::stable_sort(waiting_.begin(), waiting_.end(), [](const Trial& a, const Trial& b) {
            return std::tuple(a.tick, a.bot < 0, a.bot) < std::tuple(b.tick, b.bot < 0, b.bot);
        });
        for (Trial& trial : std::exchange(waiting_, {})) {
            if (!finding_) {
                finding_ = last_round_->check(std::move(trial));
            }
        }
    }

    void repeat_last_round() {
        if (last_round_ && !finding_) {
            finding_ = last_round_->repeat_backwards();
        }
    }

    const LabSetup& setup_;
    const GameInfo& game_;
    Random random_;
    std::map<PlayerId, int> bots_;
    std::map<std::pair<PlayerId, Tick>, Blob> inputs_;
    std::map<PlayerId, Blob> states_;
    std::vector<Trial> waiting_;
    std::optional<World> world_;
    std::optional<StepChecker> last_round_;
    std::optional<Nondeterminism> finding_;
};

std::string_view explanation(Cause cause) {
    switch (cause) {
    case Cause::undeclared_state: return "the state has a member that its describe() leaves out";
    case Cause::undeclared_input: return "the input has a member that its describe() leaves out";
    case Cause::undeclared_key: return "the profile has a member that its describe() leaves out";
    case Cause::cache: return "the step depends on the collision cache";
    case Cause::uninitialized: return "the step reads a variable that it has not set";
    case Cause::hidden_state: break;
    }
    return "the step depends on when it runs: look for a global, a static or a clock";
}

} // namespace

std::optional<Nondeterminism> find_nondeterminism(const LabGame& game, const LabOptions& options,
                                                  const Scenario& scenario) {
    const LabSetup setup(game, options, scenario);
    return game.offline_bot ? check_offline(setup) : MatchCheck(setup).run();
}

} // namespace detail

std::string to_string(const Nondeterminism& finding) {
    return "tick " + std::to_string(finding.tick.number) + " of " +
           (finding.bot < 0 ? "a character with no bot" : "bot " + std::to_string(finding.bot)) +
           ": " + finding.field + " was " + detail::exact_text(finding.first) + " in one run and " +
           detail::exact_text(finding.second) + " in another (" +
           std::string(detail::explanation(finding.cause)) + ")";
}

} // namespace surefoot
