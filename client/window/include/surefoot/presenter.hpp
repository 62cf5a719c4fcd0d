#pragma once

// How a game appears in the window. The window draws the level and each body by itself; a
// presenter sets up the camera, changes how the bodies look, and draws the rest.

#include <surefoot/canvas.hpp>
#include <surefoot/client.hpp>
#include <surefoot/recording.hpp>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot {

/// Where the camera is. The player can switch between them.
enum class CameraMode : std::uint8_t { first_person, third_person, top_down };

/// What a game takes the move vector to be relative to.
enum class MoveAxes : std::uint8_t {
    /// The view. The window turns it so that forward goes up the screen in every camera.
    view,
    /// The level, in eight directions. Forward is the one nearest to up the screen.
    level,
    /// The body, as in a vehicle. The window leaves it as it is, and the view turns with the body.
    body,
};

/// How the camera and the controls follow a body. Angles are in degrees.
struct CameraRig {
    /// The window goes to this camera whenever it changes, unless `--camera` was given.
    CameraMode mode = CameraMode::third_person;
    /// See `MoveAxes`.
    MoveAxes move_axes = MoveAxes::view;
    /// Where the view is turned when the body's `teleports` changes. It starts as the figure's yaw.
    float spawn_yaw = 0;
    /// The view's pitch then.
    float spawn_pitch = 0;
    /// Added to the field of view. The camera eases toward it.
    float widening = 0;
    /// Leans the first-person camera to the right. The camera eases toward it.
    float roll = 0;
};

/// How a body is drawn: a capsule with a visor. Angles are in degrees.
struct Figure {
    /// These start as the body's position and shape.
    Position feet;
    Capsule shape;
    /// It starts as the state's field `yaw`, or else its first one that blends as an angle.
    float yaw = 0;
    /// Moves the visor up. It starts as the state's field `pitch`.
    float pitch = 0;
    /// Leans the capsule forward, about its middle.
    float tilt = 0;
    /// Leans it to its right.
    float roll = 0;
    /// It starts as `colour_of` the player.
    Colour colour{};
    /// On the tag above it, which is left out if this is empty.
    std::string name{};
    /// Leaves out the capsule but not its shadow and tag, for a game that draws its own.
    bool custom = false;
    /// Leaves out all of it.
    bool hidden = false;
};

/// Where the player looks, in degrees.
struct Look {
    /// As in `CharacterInput`.
    float yaw = 0;
    float pitch = 0;
};

/// What a frame is, apart from its players.
struct FrameInfo {
    /// The level and its platforms. It is never null when a presenter is asked to draw.
    const World* world = nullptr;
    /// The moment of the platforms and the own body.
    TickTime time{};
    /// The real time since the last frame, by which effects should age.
    Time elapsed{};
    /// The camera that is in use.
    CameraMode camera = CameraMode::first_person;
    /// Where that camera is.
    Position camera_position{};
    /// The view as the server will be told it. In playback it is the watcher's.
    Look look{};
    /// The client has no body. The player whom the camera follows, if any, is somebody else.
    bool spectating = false;
};

/// A `DrawnPlayer` of a game that is described at run time.
struct RawPlayer {
    /// These are as in `DrawnPlayer`.
    PlayerId id = PlayerId::none;
    bool own = false;
    std::vector<std::byte> state;
    Figure figure;
};

/// A `Frame` of a game that is described at run time.
struct RawFrame : FrameInfo {
    /// These are as in `Frame`.
    std::vector<RawPlayer> players;
    std::vector<std::byte> profile;
    ClientCore* client = nullptr;
    RecordingCore* recording = nullptr;
    /// What has happened since the last frame, with every type.
    std::vector<RawOccurred> occurrences;

    /// As the members of `Frame` without `raw_` in their names.
    [[nodiscard]] std::span<const RawListed<EntityId>> raw_entities(GameTypeId type) const {
        return client != nullptr ? client->raw_entities(type) : recording->raw_entities(type);
    }
    [[nodiscard]] std::span<const RawListed<PlayerId>> raw_projectiles(GameTypeId type) const {
        return client != nullptr ? client->raw_projectiles(type) : recording->raw_projectiles(type);
    }
    /// As `Frame::name`.
    [[nodiscard]] std::string_view name(PlayerId player) const;
    /// The player whom the camera follows, or null.
    [[nodiscard]] const RawPlayer* own() const {
        return !players.empty() && players.front().own ? &players.front() : nullptr;
    }
};

/// A player in one frame.
template <class State> struct DrawnPlayer {
    /// Who it is.
    PlayerId id;
    /// Whether the camera follows it.
    bool own;
    /// In live play, only the visible fields of other players are filled in.
    const State& state;
    /// Change it to change how the body is drawn in this frame.
    Figure& figure;
};

/// One moment of a game, live or recorded. It lasts for one call of `draw`.
template <class Game> struct Frame : FrameInfo {
    /// Everyone in view, with the own player first.
    std::vector<DrawnPlayer<typename Game::State>> players;
    /// The own player's profile.
    const typename Game::Profile& profile;
    /// The client, or null in playback.
    Client<Game>* client = nullptr;
    /// The recording, at the moment `time`, or null in live play. Do not seek it.
    Recording<Game>* recording = nullptr;
    /// The same frame without the game's types.
    const RawFrame& raw;

    /// The entities of a type, where they should be drawn. In live play, only those in view are
    /// there, with only their visible fields.
    template <class Type> [[nodiscard]] EntityList<Type> entities() const {
        return EntityList<Type>(raw.raw_entities(game_type_id<Game, Type>));
    }
    /// The projectiles of a type that are in flight.
    template <class Type> [[nodiscard]] ProjectileList<Type> projectiles() const {
        return ProjectileList<Type>(raw.raw_projectiles(game_type_id<Game, Type>));
    }
    /// What has happened with a type since the last frame: events, messages, spawns, removals,
    /// launches and ends. For `Event`, the steps' events that the server shares, and in live play
    /// the own ones as they are predicted. A jump in playback skips them.
    template <class Type> [[nodiscard]] std::vector<Occurred<Type>> occurrences() const {
        return detail::occurrences_among<Game, Type>(raw.occurrences);
    }
    /// A player's name, in view or not. It is empty for one who is not in the game.
    [[nodiscard]] std::string_view name(PlayerId player) const { return raw.name(player); }
    /// The player whom the camera follows, or null if there is none.
    [[nodiscard]] const DrawnPlayer<typename Game::State>* own() const {
        return !players.empty() && players.front().own ? &players.front() : nullptr;
    }
};

/// The part of `Presenter` that does not depend on the game's types. A game that is described at
/// run time derives from this. By itself it adds nothing to what the window draws.
class PresenterCore {
public:
    virtual ~PresenterCore() = default;

    /// Makes the window's one client. Override it to set the client's hooks.
    virtual std::unique_ptr<ClientCore> make_client(const GameInfo& game, Transport& transport,
                                                    ClientOptions options) {
        return std::make_unique<ClientCore>(game, transport, std::move(options));
    }
    /// Opens the recording that the window is to show.
    virtual std::unique_ptr<RecordingCore> open_recording(const GameInfo& game,
                                                          const std::string& path) {
        return std::make_unique<RecordingCore>(game, path);
    }

    /// These are the members of `Presenter` without `raw_` in their names, over bytes that the
    /// game's description lays out.
    virtual void raw_rig(const void* /*state*/, const void* /*profile*/, CameraRig& /*rig*/) {}
    virtual void raw_on_input(const void* /*state*/, const void* /*input*/) {}
    virtual bool raw_uses_button(std::string_view /*name*/, const void* /*profile*/) {
        return true;
    }
    virtual void raw_draw(RawFrame& /*frame*/, Canvas& /*canvas*/) {}
};

/// Derive from it, override what the game needs, and pass it to `client_main`. An exception from
/// any of these ends the program with its message.
template <class Game> class Presenter : public PresenterCore {
public:
    /// The game's types.
    using Input = typename Game::Input;
    using State = typename Game::State;
    using Profile = typename Game::Profile;

    /// Called once, before the client connects. Its hooks are all the game's to set, and the
    /// reference lasts as long as the window.
    virtual void attach(Client<Game>& /*client*/) {}
    /// The same for a recording, before it is shown.
    virtual void attach_recording(Recording<Game>& /*recording*/) {}
    /// Sets up the camera for the body that it follows. It is asked on every tick and frame.
    virtual void rig(const State& /*state*/, const Profile& /*profile*/, CameraRig& /*rig*/) {}
    /// The player's input for a new tick, and the predicted state that it is about to act on.
    virtual void on_input(const State& /*state*/, const Input& /*input*/) {}
    /// Whether a button does anything under a profile. The list of keys leaves out the others.
    virtual bool uses_button(std::string_view /*name*/, const Profile& /*profile*/) { return true; }
    /// Draws one frame, live or in playback.
    virtual void draw(const Frame<Game>& /*frame*/, Canvas& /*canvas*/) {}

protected:
    /// Makes a `Client<Game>`, and calls `attach` with it.
    std::unique_ptr<ClientCore> make_client(const GameInfo& /*game*/, Transport& transport,
                                            ClientOptions options) override {
        auto client = std::make_unique<Client<Game>>(transport, std::move(options));
        attach(*client);
        return client;
    }

private:
    template <class Value> static const Value& as(const void* bytes) {
        return *static_cast<const Value*>(bytes);
    }

    std::unique_ptr<RecordingCore> open_recording(const GameInfo& /*game*/,
                                                  const std::string& path) final {
        auto recording = std::make_unique<Recording<Game>>(path);
        attach_recording(*recording);
        return recording;
    }
    void raw_rig(const void* state, const void* profile, CameraRig& camera) final {
        rig(as<State>(state), as<Profile>(profile), camera);
    }
    void raw_on_input(const void* state, const void* input) final {
        on_input(as<State>(state), as<Input>(input));
    }
    bool raw_uses_button(std::string_view name, const void* profile) final {
        return uses_button(name, as<Profile>(profile));
    }
    void raw_draw(RawFrame& raw, Canvas& canvas) final {
        Frame<Game> frame{static_cast<const FrameInfo&>(raw),
                          {},
                          as<Profile>(raw.profile.data()),
                          static_cast<Client<Game>*>(raw.client),
                          static_cast<Recording<Game>*>(raw.recording),
                          raw};
        for (RawPlayer& player : raw.players) {
            frame.players.push_back(
                {player.id, player.own, as<State>(player.state.data()), player.figure});
        }
        draw(frame, canvas);
    }
};

} // namespace surefoot
