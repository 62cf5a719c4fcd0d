#pragma once

// How the built-in character appears in the window, for it and for games that derive from it.

#include <surefoot/character.hpp>
#include <surefoot/presenter.hpp>

#include <algorithm>
#include <concepts>
#include <memory>
#include <span>
#include <type_traits>

namespace surefoot {

template <class Game> class CharacterPresenter;

/// The switches of a `CharacterPresenter`. They may be changed at any time.
class CharacterDrawing {
public:
    /// Draws a tracer for each press of `button::fire`, and reads the server's messages as the
    /// verdicts with which `surefoot-server` answers.
    bool shows_shots = false;
    /// Draws the crosshair in live play.
    bool shows_crosshair = true;
    /// Draws the speed, and what is left of the jumps and the dash.
    bool shows_gauges = true;

private:
    template <class Game> friend class CharacterPresenter;

    CharacterDrawing();
    ~CharacterDrawing();
    CharacterDrawing(const CharacterDrawing&) = delete;
    CharacterDrawing& operator=(const CharacterDrawing&) = delete;

    /// Takes the own body's events and the verdicts from a client. The hooks that the client has by
    /// now are still called.
    void listen(ClientCore& client);
    /// Starts the effect of anybody's event, or ends it if the event was cancelled.
    void show(PlayerId player, const ClientEvent& event, Position feet);

    /// These do the work of the members of `CharacterPresenter` with the same names.
    void rig(const CharacterState& state, const CharacterProfile& profile, CameraRig& camera) const;
    void on_input(const CharacterState& state, const CharacterInput& input);
    [[nodiscard]] static bool uses_button(std::string_view name, const CharacterProfile& profile);
    void draw(const FrameInfo& frame, std::span<const DrawnPlayer<CharacterState>> players,
              const CharacterProfile& profile, Canvas& canvas);

    struct Memory;
    std::unique_ptr<Memory> memory_;
};

/// The presenter of a game whose state and profile derive from the character's. An override calls
/// the member here first, unless it means to replace it.
template <class Game> class CharacterPresenter : public Presenter<Game> {
public:
    /// The game's types.
    using Input = typename Game::Input;
    using State = typename Game::State;
    using Profile = typename Game::Profile;

    /// Shots are shown for the built-in game alone, as another's messages mean something else.
    CharacterPresenter() { character.shows_shots = std::same_as<Game, Character>; }

    /// What is drawn of the character.
    CharacterDrawing character;

    /// The camera that suits the profile, which widens in a dash and leans in a wall run.
    void rig(const State& state, const Profile& profile, CameraRig& camera) override {
        character.rig(state, profile, camera);
    }
    /// Notes a shot.
    void on_input([[maybe_unused]] const State& state,
                  [[maybe_unused]] const Input& input) override {
        if constexpr (std::derived_from<Input, CharacterInput>) {
            character.on_input(state, input);
        }
    }
    /// False for the abilities that the profile has turned off.
    bool uses_button(std::string_view name, const Profile& profile) override {
        return CharacterDrawing::uses_button(name, profile);
    }
    /// Poses, effects, the crosshair and the gauges.
    void draw(const Frame<Game>& frame, Canvas& canvas) override {
        std::vector<DrawnPlayer<CharacterState>> players;
        for (const DrawnPlayer<State>& player : frame.players) {
            players.push_back({player.id, player.own, player.state, player.figure});
        }
        for (const auto& [event, what] : frame.template occurrences<Event>()) {
            const auto player =
                std::ranges::find(players, what.player, &DrawnPlayer<CharacterState>::id);
            // The own ones were shown when they were predicted, so that they can be cancelled.
            if (player != players.end() &&
                (frame.client == nullptr || what.player != frame.client->id())) {
                character.show(what.player, {event, what.tick}, player->state.position);
            }
        }
        character.draw(frame, players, frame.profile, canvas);
    }

private:
    std::unique_ptr<ClientCore> make_client(const GameInfo& game, Transport& transport,
                                            ClientOptions options) final {
        auto client = Presenter<Game>::make_client(game, transport, std::move(options));
        character.listen(*client);
        return client;
    }
};

namespace detail {

/// `CharacterPresenter` for a game that derives from the character, and otherwise `Presenter`.
template <class Game>
using DefaultPresenter =
    std::conditional_t<std::derived_from<typename Game::State, CharacterState> &&
                           std::derived_from<typename Game::Profile, CharacterProfile>,
                       CharacterPresenter<Game>, Presenter<Game>>;

} // namespace detail

} // namespace surefoot
