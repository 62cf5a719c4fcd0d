#pragma once

// Tests a game's netcode without a network:
//
//     surefoot::Lab<MyGame> lab;
//     lab.bot = [](const surefoot::BotTurn& turn, const MyState& state) { return MyInput{...}; };
//     const surefoot::Report report = lab.simulate(surefoot::load_scenario("mobile"));
//     CHECK(report.misses.empty());
//     CHECK(!lab.find_nondeterminism());

#include <surefoot/pilot.hpp>
#include <surefoot/report.hpp>
#include <surefoot/server.hpp>

namespace surefoot {

/// Two runs of one step that gave different states.
struct Nondeterminism {
    /// What was different about the second run.
    enum class Cause : std::uint8_t {
        /// Only when it ran, so the step reads a global, a static, a clock or an address.
        hidden_state,
        /// Its state had only the members that `describe` lists.
        undeclared_state,
        /// Its input had only the members that `describe` lists.
        undeclared_input,
        /// Its profile had only the keys that `describe` lists, and what `derive` makes of them.
        undeclared_key,
        /// It had no `CollisionCache`.
        cache,
        /// The stack held other bytes, so the step reads a variable that it has not set.
        uninitialized,
    };

    /// What to look for.
    Cause cause = Cause::hidden_state;
    /// Whose step it was, and when. A character that the server drives is bot -1.
    int bot = 0;
    Tick tick;
    /// The first declared field that differed, and its two values.
    std::string field;
    double first = 0, second = 0;
};

/// A finding as one line of text.
[[nodiscard]] std::string to_string(const Nondeterminism& finding);

/// The part of `Lab` that does not depend on the game's types.
struct LabOptions {
    /// Null means the arena.
    std::shared_ptr<const Level> level{};
    /// `max_players` is raised to the scenario's players if it is lower.
    ServerOptions server{};
    /// Of every client.
    ClientSwitches switches{};
    /// About twice a second, each bot presses `button::fire` and the server casts a ray from the
    /// bot's drawn eye to the drawn centre of a player in plain sight. The bot's view does not
    /// turn. It needs a game whose types derive from the character's.
    bool shots = false;
    /// Called once for each client, before it connects. Set its hooks here, not later.
    std::function<void(int bot, ClientCore&)> prepare_client{};
    /// Called now and then with the share of a simulation that is done, from 0 to 1.
    std::function<void(double)> on_progress{};
    /// Called once at the end of a simulation, for `Report::game`.
    std::function<std::vector<GameCounter>()> counters{};
};

namespace detail {

/// A `Lab` with its C++ types erased.
struct LabGame {
    const GameInfo* info = nullptr;
    const void* profile = nullptr;
    PilotInfo pilot{};
    /// With its rules.
    std::function<std::unique_ptr<ServerCore>(Transport&, std::shared_ptr<const Level>,
                                              const ServerOptions&)>
        make_server{};
    /// The same inputs as the pilot's. It is set only if a game can be played without a server and
    /// clients: if it has no rules, and its bots see only their state.
    std::function<void(const BotTurn&, const void* state, void* input)> offline_bot{};
    /// Unset unless the game derives from the character.
    std::function<void(void* input)> press_fire{};
    std::function<Position(const void* state, const void* profile)> eye{};
};

Report simulate(const LabGame& game, const LabOptions& options, const Scenario& scenario);
std::optional<Nondeterminism> find_nondeterminism(const LabGame& game, const LabOptions& options,
                                                  const Scenario& scenario);

} // namespace detail

/// Runs a game's real server and clients on a simulated clock and link, and checks its step.
template <class Game> class Lab : public LabOptions {
public:
    /// The game's types.
    using Input = typename Game::Input;
    using State = typename Game::State;
    using Profile = typename Game::Profile;

    /// The server's profile.
    Profile profile{};
    /// Chooses a bot's input, given its state after the tick before. If the input derives from
    /// `CharacterInput` it may be left unset, and the bots wander.
    std::function<Input(const BotTurn&, const State&)> bot;
    /// Called once with the new server. Set its hooks here, not later: the lab then measures
    /// beside them.
    std::function<void(Server<Game>&)> rules;
    /// Takes the place of `bot`, for bots that look around or remember.
    Pilot<Game> pilot;

    /// Plays a scenario, far faster than real time. One seed gives one result. At the end the bots
    /// stand still and the link drains. Throws `BadInput` for a setting out of range.
    [[nodiscard]] Report simulate(const Scenario& scenario = {}) const {
        return detail::simulate(erased(), *this, scenario);
    }

    /// Plays a scenario's bots for its seconds, under the rules but without its link, and runs
    /// every step again in ways that must not matter. Returns the first difference. It finds only
    /// what the bots reach, so have them use every ability.
    [[nodiscard]] std::optional<Nondeterminism>
    find_nondeterminism(const Scenario& scenario = {.players = 8, .seconds = 30}) const {
        return detail::find_nondeterminism(erased(), *this, scenario);
    }

private:
    static constexpr bool can_wander = std::is_base_of_v<CharacterInput, Input>;

    [[nodiscard]] detail::LabGame erased() const {
        detail::LabGame game{&game_info<Game>(), &profile, pilot,
                             std::bind_front(&Lab::make_server, this)};
        if (!pilot.raw_play && (bot || can_wander)) {
            game.pilot = Pilot<Game>([this](const BotTurn& turn, Client<Game>& client) {
                return choose(turn, client.predicted());
            });
            if (!rules) {
                game.offline_bot = [this](const BotTurn& turn, const void* state, void* input) {
                    const Input chosen = choose(turn, *static_cast<const State*>(state));
                    std::memcpy(input, &chosen, sizeof chosen);
                };
            }
        }
        if constexpr (can_wander && std::is_base_of_v<CharacterState, State> &&
                      std::is_base_of_v<CharacterProfile, Profile>) {
            game.press_fire = [](void* input) {
                static_cast<CharacterInput*>(static_cast<Input*>(input))->buttons |= button::fire;
            };
            game.eye = [](const void* state, const void* own_profile) {
                return Character::eye(*static_cast<const State*>(state),
                                      *static_cast<const Profile*>(own_profile));
            };
        }
        return game;
    }

    [[nodiscard]] Input choose(const BotTurn& turn, const State& state) const {
        if (bot) {
            return bot(turn, state);
        }
        Input input{};
        if constexpr (can_wander) {
            static_cast<CharacterInput&>(input) = turn.wander;
        }
        return input;
    }

    [[nodiscard]] std::unique_ptr<ServerCore> make_server(Transport& transport,
                                                          std::shared_ptr<const Level> in_level,
                                                          const ServerOptions& options) const {
        auto made =
            std::make_unique<Server<Game>>(transport, std::move(in_level), profile, options);
        if (rules) {
            rules(*made);
        }
        return made;
    }
};

} // namespace surefoot
