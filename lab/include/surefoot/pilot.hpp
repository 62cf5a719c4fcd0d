#pragma once

// A pilot plays a game's bots. It is a function, or an object with a memory:
//
//     struct Chaser {
//         surefoot::PlayerId target = surefoot::PlayerId::none;
//         MyInput operator()(const surefoot::BotTurn& turn, surefoot::Client<MyGame>& client);
//     };

#include <surefoot/character.hpp>
#include <surefoot/client.hpp>

#include <concepts>
#include <cstring>
#include <functional>
#include <memory>
#include <utility>

namespace surefoot {

/// One bot's turn to choose an input.
struct BotTurn {
    /// Counted from 0. It is not a `PlayerId`, which goes by who joins first.
    int bot = 0;
    /// The tick that the input is for.
    Tick tick;
    /// What a built-in bot would do, to use as it is, to add to, or to ignore. That is a
    /// `Wanderer`, unless the scenario's bots duel.
    CharacterInput wander;
    /// Follows from the run's seed, differs between bots, and is the same on every turn.
    std::uint64_t seed = 0;
};

namespace detail {
using ClientMaker = std::function<std::unique_ptr<ClientCore>(Transport&, ClientOptions)>;
}

/// The part of `Pilot` that does not depend on the game's types. Fill one in yourself for a game
/// that is described at run time. A `Pilot` may be copied into one.
struct PilotInfo {
    /// Writes a bot's input, which starts as a default one. It may be unset.
    std::function<void(const BotTurn&, ClientCore&, void* input)> raw_play{};
    /// `Pilot` sets it, to make the kind of client that its `raw_play` expects. Leave it unset.
    detail::ClientMaker make_client{};
};

/// Chooses the inputs of a game type's bots. Each bot gets a copy of its own, which stays in one
/// place, so it can remember things. It sees what its client sees, and may set the client's hooks
/// on its first turn.
template <class Game> struct Pilot : PilotInfo {
    /// No pilot.
    Pilot() {
        make_client = [](Transport& transport, ClientOptions options) {
            return std::make_unique<Client<Game>>(transport, std::move(options));
        };
    }

    /// `play` takes a `BotTurn` and a `Client<Game>&`, and returns the input.
    template <std::invocable<const BotTurn&, Client<Game>&> Play> Pilot(Play play) : Pilot() {
        raw_play = [own = std::move(play)](const BotTurn& turn, ClientCore& client,
                                           void* input) mutable {
            const typename Game::Input chosen = own(turn, static_cast<Client<Game>&>(client));
            std::memcpy(input, &chosen, sizeof chosen);
        };
    }
};

} // namespace surefoot
