#pragma once

#include <surefoot/game.hpp>
#include <surefoot/transport.hpp>

#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace surefoot {

/// How clients load and keep levels. Many clients in one thread may share one, and so one copy of a
/// level.
struct LevelCache {
    /// The level that a client last loaded, or one that the game has loaded itself.
    std::shared_ptr<const Level> level{};
    /// Levels of 16 KiB and more are kept in this folder, and not fetched again. If it is empty,
    /// the client touches no file.
    std::string folder{};
    /// Past this, the levels in the folder that were used longest ago are removed.
    std::uint64_t max_folder_bytes = std::uint64_t{512} * 1024 * 1024;
    /// Reads, bakes and keeps a level on a thread of its own, so that no `update` is long and the
    /// server goes on hearing from the client. A client's destructor waits for that thread.
    bool loads_in_background = false;
};

/// A client's settings.
struct ClientOptions {
    /// Shown to other players. A join token's name replaces it.
    std::string name = "player";
    /// A server with a larger level is left.
    std::size_t max_level_bytes = std::size_t{256} * 1024 * 1024;
    /// If it holds the server's level, that is not fetched again. It may be null.
    std::shared_ptr<LevelCache> level_cache{};
    /// It joins without a body, if the server has room for spectators. It is asked for no input.
    bool spectator = false;
    /// An earlier client's `rejoin_secret()`, to come back as its player.
    std::vector<std::byte> rejoin_secret{};
};

/// Parts of the netcode that can be turned off at any time, to see what each one does.
struct ClientSwitches {
    /// Off, the own body is drawn where the server last confirmed it.
    bool prediction = true;
    /// Off, corrections and stairs move the picture at once.
    bool smoothing = true;
    /// Off, other players are drawn as their newest snapshot has them.
    bool interpolation = true;
    /// On, other players push this one from where it draws them, which it predicts exactly. Off,
    /// they push from where the server has them, and each push arrives as a correction.
    bool contact_prediction = true;
};

/// How far a client has come.
enum class ClientPhase : std::uint8_t {
    /// Waiting for the server to answer.
    connecting,
    /// Receiving the level, at the start or after a change.
    loading,
    /// It has a body, and is finding the server's clock. This takes one round trip.
    synchronizing,
    /// It predicts, and asks for inputs.
    playing,
    /// It never got in; see `reason`.
    refused,
    /// It was in and is no longer; see `reason`.
    disconnected,
};

/// The likely reason for a correction.
enum class DesyncCause : std::uint8_t {
    /// An input missed the grace time, and the server's guess stands.
    late_input,
    /// A push from another player.
    contact,
    /// An impulse, a teleport or another order, or an announcement that came late.
    server_action,
    /// None of these: the step is not deterministic, or its state has an undeclared member.
    nondeterminism,
};

/// A confirmed state that differed from the prediction for its tick.
struct Desync {
    /// The tick of the confirmed state.
    Tick tick;
    /// The first declared field that differed.
    std::string_view field;
    /// The field's two values.
    double predicted = 0;
    double confirmed = 0;
    /// The likely reason.
    DesyncCause cause = DesyncCause::nondeterminism;
    /// How far the correction moved the player, in metres.
    float distance = 0;
    /// The correction was a teleport or a respawn, or undid one.
    bool teleported = false;
};

/// A desync as one line of text.
std::string to_string(const Desync& desync);

/// An event of the own body. Each fires once, however often its tick is replayed.
struct ClientEvent : Event {
    /// The tick whose step reported it.
    Tick tick;
    /// It fired before, and has turned out not to have happened.
    bool cancelled = false;
    /// Counts the events of a client. A cancellation repeats the whole of the first report.
    std::uint64_t id = 0;
};

/// A client's counters since it connected, and its view of the link.
struct ClientStats {
    /// Ticks predicted, without replays.
    std::uint64_t ticks = 0;
    /// Ticks run again after corrections.
    std::uint64_t replayed_ticks = 0;
    /// Confirmed states that differed from the prediction.
    std::uint64_t corrections = 0;
    /// Snapshots received.
    std::uint64_t snapshots = 0;
    /// Other players that the snapshots brought up to date, summed.
    std::uint64_t remote_updates = 0;
    /// Packets that were dropped because they made no sense.
    std::uint64_t malformed_packets = 0;
    /// To the server and back.
    Time round_trip{};
    /// The mean deviation of one-way delays.
    Time jitter{};
    /// The recent share of snapshots that were lost, from 0 to 1.
    double loss = 0;
    /// How early its inputs reach the server, on average.
    Time input_margin{};
    /// How long a snapshot is held before it is drawn.
    Time interpolation_delay{};
    /// How long ago the last snapshot came.
    Time silence{};
    /// Exceptions that hooks, and the source of inputs, have thrown.
    std::uint64_t hook_failures = 0;
    /// While the link is stalled either way, how long the server's answer is overdue. Otherwise 0.
    Time stall{};
    /// Stalls that have begun.
    std::uint64_t stalls = 0;
};

/// Another player, as they should be drawn. Only the visible fields of `state` are filled in.
template <class State> struct Remote {
    PlayerId id = PlayerId::none;
    State state;
    Capsule shape;
};

/// A `Remote` of a game that is described at run time.
struct RawRemote {
    /// These are as in `Remote`. `state` points to a whole state.
    PlayerId id = PlayerId::none;
    const void* state = nullptr;
    Capsule shape;
};

/// Writes the input for a tick, over the one for the tick before.
using RawInputSource = std::function<void(Tick, void* input)>;

namespace detail {
class Predictor;
}

/// The part of `Client` that does not depend on the game's types. By itself it plays a game that is
/// described at run time, through the members named `raw_`. One thread at a time may use it.
///
/// A hook, or the source of inputs, may call anything but `update` and `reconnect`. If one throws,
/// `update` finishes its work, other hooks included, and then throws the first exception. A tick
/// whose input failed is guessed. The client can go on.
class ClientCore {
public:
    /// `game` and `transport` must outlive it. Throws `BadInput` if the game is out of range.
    ClientCore(const GameInfo& game, Transport& transport, ClientOptions options = {});
    virtual ~ClientCore();
    ClientCore(const ClientCore&) = delete;
    ClientCore& operator=(const ClientCore&) = delete;

    /// Something happened to the own body.
    std::function<void(const ClientEvent&)> on_event;
    /// The prediction was corrected.
    std::function<void(const Desync&)> on_desync;
    /// The server called `send` or `broadcast`.
    std::function<void(Bytes message)> on_message;
    /// A snapshot of `tick` brought these players up to date.
    std::function<void(Tick tick, std::span<const PlayerId> updated)> on_snapshot;
    /// Another player is now drawn on a tick whose step had an event of a kind that the server
    /// shares.
    std::function<void(const Event&, const Occurrence&)> on_remote_event;
    /// The link has stalled, or flows again. The client goes on predicting meanwhile.
    std::function<void(bool is_stalled)> on_stall;

    /// May be changed at any time.
    ClientSwitches switches;

    /// Starts again over a new transport, keeping only the options, hooks and switches. It does not
    /// touch the old transport, which may be gone. If the server still holds its player's place, it
    /// comes back with the same `id()`. Call `disconnect` before you move to another server, which
    /// would otherwise be shown the `rejoin_secret()`.
    void reconnect(Transport& transport);
    /// Leaves the server for good.
    void disconnect();
    /// What proves to the server that a later connection is this player's. It is empty unless the
    /// server has a `rejoin_time`. Show it to nobody.
    [[nodiscard]] Bytes rejoin_secret() const { return options_.rejoin_secret; }

    /// How far it has come.
    [[nodiscard]] ClientPhase phase() const;
    /// Why it was refused or disconnected, as one line of text.
    [[nodiscard]] const std::string& reason() const;
    /// How much of the level has arrived, from 0 to 1.
    [[nodiscard]] float load_progress() const;
    /// Its player, or `PlayerId::none` before the server has answered.
    [[nodiscard]] PlayerId id() const;
    /// A player's name, or empty if it has not arrived.
    [[nodiscard]] std::string_view name(PlayerId player) const;
    /// Everyone whose name has arrived and who has not left, in view or not, in order of joining.
    /// Spectators are among them.
    [[nodiscard]] std::vector<PlayerId> roster() const;
    /// Whether one of them has no body.
    [[nodiscard]] bool is_spectator(PlayerId player) const;
    /// The level and its platforms, or null while there is none. It lasts until the next `update`.
    [[nodiscard]] const World* world() const;

    /// The newest tick that it has predicted.
    [[nodiscard]] Tick tick() const;
    /// The newest tick that the server has confirmed a state for.
    [[nodiscard]] Tick confirmed_tick() const;
    /// When the next tick is due, on the clock of `update`.
    [[nodiscard]] Time next_tick_time() const;
    /// The moments to draw, as of the last `update`. Draw platforms at `own`.
    [[nodiscard]] Sight sight() const;
    /// Its counters.
    [[nodiscard]] const ClientStats& stats() const;
    /// The last correction.
    [[nodiscard]] const std::optional<Desync>& last_desync() const;

    /// Sends a reliable message of up to 16 KiB, with `sight()`. Throws `BadInput` if it is
    /// larger. Before the player has joined, or after it has left, nothing is sent.
    void send(Bytes message);

    /// A spectator is from now on sent what is around this player, while they are there.
    void follow(PlayerId player);
    /// A spectator is from now on sent what is around this place. Call it as often as you like.
    void look_from(Position place);

    /// The game that it plays.
    [[nodiscard]] const GameInfo& game() const { return game_; }

    /// These are the members of `Client` without `raw_` in their names, over bytes that `game()`
    /// describes. `raw_drawn` writes into a whole state.
    void raw_update(Time now, const RawInputSource& source);
    [[nodiscard]] const void* raw_predicted() const;
    [[nodiscard]] const void* raw_confirmed() const;
    [[nodiscard]] const void* raw_profile() const;
    void raw_drawn(void* state) const;
    [[nodiscard]] std::span<const RawRemote> raw_remotes();
    [[nodiscard]] std::span<const RawListed<EntityId>> raw_entities(GameTypeId type);
    [[nodiscard]] std::span<const RawListed<PlayerId>> raw_projectiles(GameTypeId type);
    /// Hears every occurrence of every type, before the hook for that type does. A step's `Event`
    /// has no type.
    std::function<void(std::optional<GameTypeId>, const void* value, const Occurrence&)>
        on_raw_occurrence;
    void raw_on(GameTypeId type, std::function<void(const void*, const Occurrence&)> hook);
    void raw_send_message(GameTypeId type, const void* message);

private:
    friend class detail::Predictor;

    const GameInfo& game_;
    ClientOptions options_;
    std::uint64_t events_reported_ = 0;
    /// By type.
    std::vector<std::function<void(const void*, const Occurrence&)>> type_hooks_;
    std::unique_ptr<detail::Predictor> predictor_;
};

/// Predicts one player of a game, and shows the others. It does no I/O of its own: time comes from
/// `update`, and packets from a transport, which must outlive it. Until it has a body, its states
/// and profile are the default ones.
template <class Game> class Client final : public ClientCore {
public:
    /// The game's types.
    using Input = typename Game::Input;
    using State = typename Game::State;
    using Profile = typename Game::Profile;

    /// Starts to join the server at the other end of `transport`.
    explicit Client(Transport& transport, ClientOptions options = {})
        : ClientCore(game_info<Game>(), transport, std::move(options)) {}

    /// Reads packets, predicts the ticks that are due and sends their inputs. Call it every frame.
    /// While playing, it calls `Input input_for(Tick)` once for each new tick.
    template <class InputFor>
    requires std::is_invocable_r_v<Input, InputFor&, Tick>
    void update(Time now, InputFor input_for) {
        raw_update(now, [&input_for](Tick tick, void* input) {
            const Input made = input_for(tick);
            std::memcpy(input, &made, sizeof made);
        });
    }
    /// The same, with one input for every tick that is due.
    void update(Time now, const Input& input) {
        update(now, [&input](Tick) { return input; });
    }

    /// The own body at `tick()`.
    [[nodiscard]] const State& predicted() const {
        return *static_cast<const State*>(raw_predicted());
    }
    /// The own body at `confirmed_tick()`.
    [[nodiscard]] const State& confirmed() const {
        return *static_cast<const State*>(raw_confirmed());
    }
    /// The own body as it should be drawn: between its last two ticks, with corrections smoothed.
    [[nodiscard]] State drawn() const {
        State state{};
        raw_drawn(&state);
        return state;
    }
    /// The own profile at `tick()`. The reference lasts until the next `update`.
    [[nodiscard]] const Profile& profile() const {
        return *static_cast<const Profile*>(raw_profile());
    }
    /// The other players in view, as they should be drawn. The list lasts until the next call.
    [[nodiscard]] const std::vector<Remote<State>>& remotes() {
        remotes_.clear();
        for (const RawRemote& remote : raw_remotes()) {
            remotes_.push_back({remote.id, *static_cast<const State*>(remote.state), remote.shape});
        }
        return remotes_;
    }
    /// The entities of a type that are in view, as they should be drawn, oldest first. Only their
    /// visible fields are filled in. The list lasts until the next `update`.
    template <class Type> [[nodiscard]] EntityList<Type> entities() {
        return EntityList<Type>(raw_entities(game_type_id<Game, Type>));
    }
    /// The projectiles of a type that are in flight, the own ones too, as they should be drawn.
    /// The list lasts until the next `update`.
    template <class Type> [[nodiscard]] ProjectileList<Type> projectiles() {
        return ProjectileList<Type>(raw_projectiles(game_type_id<Game, Type>));
    }

    /// Sets the hook for all that happens with one of the game's types: an event or a message, an
    /// entity's coming and going, a projectile's launch and end.
    template <class Type> void on(std::function<void(const Type&, const Occurrence&)> hook) {
        raw_on(game_type_id<Game, Type>,
               [typed = std::move(hook)](const void* value, const Occurrence& what) {
                   typed(*static_cast<const Type*>(value), what);
               });
    }
    /// Sends the server a typed message, as `send` does bytes.
    template <class Type> void send_message(const Type& message) {
        raw_send_message(game_type_id<Game, Type>, &message);
    }

private:
    std::vector<Remote<State>> remotes_;
};

} // namespace surefoot
