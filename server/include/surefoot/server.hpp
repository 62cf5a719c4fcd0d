#pragma once

#include <surefoot/combat.hpp>
#include <surefoot/game.hpp>
#include <surefoot/transport.hpp>

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace surefoot {

/// A server's settings.
struct ServerOptions {
    /// Up to 4,000, counting the characters that the server drives.
    int max_players = 64;
    /// Snapshots a second to each client. Above the tick rate, one goes out on every tick.
    int snapshot_rate = 30;
    /// How long a late input may still replace the server's guess; up to a second.
    Time grace = std::chrono::milliseconds(250);
    /// How far back `raycast` goes for a player; up to two seconds.
    Time max_rewind = std::chrono::milliseconds(500);
    /// What one snapshot may spend on other players, from 64 to 800 bytes.
    int snapshot_budget_bytes = 300;
    /// How many other players all snapshots together may bring up to date in a second, which bounds
    /// the CPU time of a crowded server. Where it binds, clients see fewer others.
    int max_updates_per_second = 750'000;
    /// A client sees at most this many others, the nearest; up to 1,024.
    int max_visible = 128;
    /// A client sees nobody farther away than this, in metres.
    float view_distance = 1000;
    /// A client that makes no progress in loading a level for this long is dropped.
    Time join_timeout = std::chrono::seconds(120);
    /// The tick that the server starts after.
    Tick first_tick{};
    /// Clients without a body, beside the players. Together they may be up to 4,000.
    int max_spectators = 0;
    /// How long, beyond the grace time, the server waits for a player whose link has stalled; up to
    /// five seconds. It drains while they are that late, and refills from empty in 30 s.
    Time stall_allowance{};
    /// How long a player whose connection has timed out stays in the game, and may come back by
    /// `Client::reconnect`; up to an hour.
    Time rejoin_time{};
    /// Makes the secret with which a player comes back, which nobody must be able to guess. If it
    /// is null, `generate_key` does. It is never called without a `rejoin_time`.
    std::array<std::byte, 32> (*make_rejoin_secret)() = nullptr;
};

/// A server's counters since it started.
struct ServerStats {
    /// Ticks run.
    std::uint64_t ticks = 0;
    /// Ticks that began more than a tick late.
    std::uint64_t late_ticks = 0;
    /// Player ticks that were confirmed on a guess.
    std::uint64_t guessed_ticks = 0;
    /// Snapshots sent, to all clients together.
    std::uint64_t snapshots = 0;
    /// Snapshots that held their owner's exact state.
    std::uint64_t exact_snapshots = 0;
    /// Packets that were dropped because they made no sense.
    std::uint64_t malformed_packets = 0;
    /// Clients that were turned away before they joined.
    std::uint64_t refused_clients = 0;
    /// Exceptions that hooks have thrown.
    std::uint64_t hook_failures = 0;
    /// Ticks for which a player was waited for beyond the grace time, of all players together.
    std::uint64_t allowance_ticks = 0;
    /// Times that a stall outlasted what was left of a player's allowance.
    std::uint64_t exhausted_allowances = 0;
    /// Times that a player came back on a new connection.
    std::uint64_t rejoins = 0;
};

/// How late a player's input is, and what that has cost them.
struct PlayerLateness {
    /// How far their confirmed state is behind the server.
    Time behind{};
    /// What is left of their stall allowance.
    Time allowance_left{};
    /// How much of it they have used since they came to this level.
    Time allowance_used{};
};

/// One tick of one player that will never be run again.
struct ConfirmedTick {
    /// Whose tick it is.
    PlayerId player = PlayerId::none;
    /// It is behind the server's `tick()` if the input came late.
    Tick tick;
    /// The input never came in time, so the server's guess stands.
    bool guessed = false;
    /// The tick was first run on a guess.
    bool was_provisional = false;
    /// How long the input lay at the server before its tick.
    Time input_wait{};
    /// The buttons that went down on this tick.
    std::uint32_t presses = 0;
    /// What the player was looking at: exact on a tick with a press, and close on others.
    Sight sight;
    /// What the step reported.
    std::span<const Event> events;
    /// How long after its turn it was confirmed.
    Time lateness{};
    /// It missed the grace time and was paid from the stall allowance, so it must affect nobody
    /// else. During this call its player's queries meet only the level. Its projectiles are not
    /// taken, and it is in no `FinalTick`.
    bool from_allowance = false;
};

/// A tick that every player has confirmed, or has run out of grace for.
struct FinalTick {
    /// Which one.
    Tick tick;
    /// The tick of each player whose own input came in time, so that no guess wins a contest. The
    /// order is shuffled anew for each tick: let the first who qualifies win, and ties split
    /// evenly.
    std::span<const ConfirmedTick> players;
};

/// When an order changes a body.
enum class OrderTiming : std::uint8_t {
    /// On the server's next tick, which costs the player a correction.
    next_tick,
    /// As a command: on the tick on which the player's client applies it, with no correction.
    acknowledged,
};

/// Where an event happened, and who is shown it.
struct EventScope {
    /// Only clients within `view_distance` of it are. Without a place, distance does not matter.
    std::optional<Position> place{};
    /// Whose event it is. Only clients that have this player in view are shown it, and not the
    /// player's own, which has presumably predicted it.
    PlayerId player = PlayerId::none;
    /// Only this team is.
    std::optional<TeamId> team{};
};

/// What a lag-compensated ray met first.
struct ShotHit : Hit {
    /// `PlayerId::none` if it was the level.
    PlayerId player = PlayerId::none;
};

/// Takes the next piece of a recording. The pieces, end to end, are the file.
using RecordingSink = std::function<void(Bytes)>;

namespace detail {
class Authority;
}

/// The part of `Server` that does not depend on the game's types. By itself it runs a game that is
/// described at run time, through the members named `raw_`.
///
/// Orders take effect on the next tick, never in the past, and may be given from inside any hook.
/// An order for a player who has left does nothing. One thread at a time may use a server.
///
/// A hook may call anything but `update`. If one throws, the server finishes its work, other hooks
/// included, and the outermost call then throws the first exception. The server can go on.
class ServerCore {
public:
    /// `game` and `transport` must outlive it. Throws `BadInput` if the game, the profile or an
    /// option is out of range.
    ServerCore(const GameInfo& game, Transport& transport, std::shared_ptr<const Level> level,
               const void* profile, const ServerOptions& options = {});
    virtual ~ServerCore();
    ServerCore(const ServerCore&) = delete;
    ServerCore& operator=(const ServerCore&) = delete;

    /// A player has a body. A change of level does not call it again.
    std::function<void(PlayerId)> on_join;
    /// A player has a first body on this level: after `on_join`, and after each change of level.
    /// Put them in their place here.
    std::function<void(PlayerId)> on_spawn;
    /// A player who had joined is about to be removed.
    std::function<void(PlayerId, std::string_view reason)> on_leave;
    /// A client was turned away, or left, before it joined.
    std::function<void(std::string_view reason)> on_refuse;
    /// Every player has been run for a tick.
    std::function<void(Tick)> on_tick;
    /// A client called `send` while it was drawing `sight`.
    std::function<void(PlayerId, Bytes message, const Sight& sight)> on_message;
    /// Whether `viewer` may be told where `other` is. It is asked about four times a second for
    /// each pair that is near enough. If unset, everyone may.
    std::function<bool(PlayerId viewer, PlayerId other)> may_see;
    /// The same for an entity with a place. If unset, everyone within `view_distance` may.
    std::function<bool(PlayerId viewer, EntityId entity)> may_see_entity;
    /// Called once for each tick, in order, as soon as it is final for the whole world. Decide
    /// contested things here, from `final_state`. Set it before anyone joins.
    std::function<void(const FinalTick&)> on_final_tick;
    /// Whether the server takes a copy of a projectile that a player has launched. If it does not,
    /// the projectile hits nothing and nobody else sees it. If unset, it does.
    std::function<bool(PlayerId shooter)> may_launch;
    /// The level has changed, and has no entities yet. It is not called for the first level.
    std::function<void()> on_level;
    /// A spectator has joined, or is about to be removed. The hooks for players are not called for
    /// them, except `on_message` and `may_see`.
    std::function<void(PlayerId, bool has_joined)> on_spectator;
    /// A player's connection has timed out, or they have come back. In between their body stands
    /// where it was, and `on_leave` is called only when the `rejoin_time` is up.
    std::function<void(PlayerId, bool is_away)> on_away;

    /// Reads packets, runs the ticks that are due and sends snapshots. Call it at least once a
    /// tick. After a stall each call catches up by a bounded number of ticks.
    void update(Time now);
    /// When the next tick is due, on the clock of `update`.
    [[nodiscard]] Time next_tick_time() const;
    /// The last tick that has run.
    [[nodiscard]] Tick tick() const;
    /// The level and its platforms.
    [[nodiscard]] const World& world() const;
    /// Its counters.
    [[nodiscard]] const ServerStats& stats() const;

    /// The players who have joined, in order. The list lasts until one joins or leaves.
    [[nodiscard]] std::span<const PlayerId> players() const;
    /// The spectators who have joined, in order. The list lasts until one joins or leaves.
    [[nodiscard]] std::span<const PlayerId> spectators() const;
    /// Whether a player is here.
    [[nodiscard]] bool has_player(PlayerId player) const;
    /// A player's name: valid UTF-8 without control characters, at most 64 bytes.
    /// Like the other questions about one player, it throws `Error` if they are not here.
    [[nodiscard]] const std::string& name(PlayerId player) const;
    /// The tick of a player's confirmed state.
    [[nodiscard]] Tick confirmed_tick(PlayerId player) const;
    /// How late a player is, and the state of their stall allowance.
    [[nodiscard]] PlayerLateness lateness(PlayerId player) const;
    /// Whether a player's connection has timed out, and they have yet to come back.
    [[nodiscard]] bool is_away(PlayerId player) const;

    /// Adds to a player's velocity.
    void impulse(PlayerId player, Vec3 velocity);
    /// Puts a player somewhere else, at rest.
    void teleport(PlayerId player, const Spawn& to);
    /// Gives a player a fresh state at the level's next spawn point.
    void respawn(PlayerId player);
    /// The same three, with a choice of timing, and for a respawn of place.
    void impulse(PlayerId player, Vec3 velocity, OrderTiming timing);
    void teleport(PlayerId player, const Spawn& to, OrderTiming timing);
    void respawn(PlayerId player, const std::optional<Spawn>& at, OrderTiming timing);
    /// Puts a player or a spectator on a team, for the fields and events that are only for one.
    void set_team(PlayerId player, TeamId team);
    /// Their team, which starts as `TeamId::none`. That is also the answer for one who has left.
    [[nodiscard]] TeamId team(PlayerId player) const;
    /// Undoes `Server::set_profile` after `notice`, and returns the tick. From then on the player
    /// has the shared profile, and follows `Server::retune`. It cancels the changes planned for
    /// them from that tick on, so plan the earliest first.
    Tick reset_profile(PlayerId player, Time notice = std::chrono::milliseconds(500));
    /// Removes a player and tells their client why.
    void kick(PlayerId player, std::string_view reason);
    /// Adds a character that the server drives; see `Server::drive`. Throws `Error` when full.
    PlayerId add_character(std::string_view name, std::optional<Spawn> at = {});

    /// Runs a platform that does not loop, after `notice`, so that clients hear of it in time.
    /// If it is moving, the run waits for that to end. A call does nothing if the platform is at
    /// that end or bound for it, or if two runs wait already. Returns the tick on which its last
    /// run starts. Throws `BadInput` if there is no such platform.
    Tick start_platform(PlatformId platform, bool backwards = false,
                        Time notice = std::chrono::milliseconds(500));
    /// Moves everyone to another level, each as soon as their client has loaded it.
    void change_level(std::shared_ptr<const Level> level);

    /// Sends a reliable message of up to 16 KiB. Throws `BadInput` if it is larger.
    void send(PlayerId player, Bytes message);
    /// Sends a reliable message to every client.
    void broadcast(Bytes message);

    /// Casts a ray against the level and the other players as `shooter` saw them.
    [[nodiscard]] std::optional<ShotHit> raycast(PlayerId shooter, const Sight& sight,
                                                 const Ray& ray) const;

    /// The first thing on a ray, or with a radius in the way of a ball: the level, a player's hit
    /// box or an entity's.
    [[nodiscard]] std::optional<CombatHit> cast(const CombatQuery& query, const Ray& ray,
                                                float radius = 0) const;
    /// Each player and entity that reaches into a sphere and is not behind the level from its
    /// centre, nearest first. A hit has its nearest point and the distance to that, which from
    /// inside are the centre and 0. The list lasts until the next call.
    [[nodiscard]] std::span<const CombatHit> overlap(const CombatQuery& query, Position centre,
                                                     float radius) const;

    /// Removes an entity. One that is gone already is ignored. A change of level removes them all.
    void despawn(EntityId entity);
    /// Where an entity with a place is in the level, with its carrier or platform. Throws `Error`
    /// if there is no such entity.
    [[nodiscard]] Pose pose_of(EntityId entity) const;
    /// From now on, the other players are shown confirmed events of this kind, each through
    /// `on_remote_event`.
    void share_events(EventKind kind);

    /// Records the game from now on. An empty sink ends the recording and hands over the rest.
    void record(RecordingSink sink);
    /// Disconnects every client with a reason, and ends the recording.
    void shut_down(std::string_view reason = "the server shut down");

    /// The game that it runs.
    [[nodiscard]] const GameInfo& game() const;

    /// These are the members of `Server` without `raw_` in their names, over bytes that `game()`
    /// describes. `on_raw_confirmed` is called before a `Server`'s `on_confirmed`.
    std::function<void(const ConfirmedTick&, const void* input, const void* state)>
        on_raw_confirmed;
    [[nodiscard]] const void* raw_state(PlayerId player) const;
    [[nodiscard]] const void* raw_confirmed_state(PlayerId player) const;
    [[nodiscard]] const void* raw_profile(PlayerId player = PlayerId::none) const;
    void raw_drive(PlayerId character, const void* input);
    void raw_assign(PlayerId player, std::size_t offset, Bytes value,
                    OrderTiming timing = OrderTiming::next_tick);
    Tick raw_set_profile(PlayerId player, const void* profile,
                         Time notice = std::chrono::milliseconds(500));
    Tick raw_retune(const void* profile, Time notice = std::chrono::seconds(1));
    void raw_apply(PlayerId player, GameTypeId type, const void* command,
                   Time deadline = std::chrono::milliseconds(500));
    void raw_pending_state(PlayerId player, void* state) const;
    [[nodiscard]] const void* raw_final_state(PlayerId player) const;
    EntityId raw_spawn(GameTypeId type, const void* entity);
    [[nodiscard]] const void* raw_find(GameTypeId type, EntityId entity) const;
    [[nodiscard]] const void* raw_get(GameTypeId type, EntityId entity) const;
    [[nodiscard]] void* raw_edit(GameTypeId type, EntityId entity);
    [[nodiscard]] std::span<const RawListed<EntityId>> raw_entities(GameTypeId type) const;
    void raw_emit(GameTypeId type, const void* event, const EventScope& scope = {});
    /// With `PlayerId::none`, to every client.
    void raw_send_message(PlayerId player, GameTypeId type, const void* message);
    void raw_on_message_of(GameTypeId type,
                           std::function<void(PlayerId, const void*, const Sight&)> hook);
    void raw_on_impact_of(GameTypeId type, std::function<void(const void*, const Impact&)> hook);

private:
    friend class detail::Authority;

    virtual void confirmed(const ConfirmedTick& /*tick*/, const void* /*input*/,
                           const void* /*state*/) {}

    std::unique_ptr<detail::Authority> authority_;
};

/// Runs a game with authority. It does no I/O of its own: time comes from `update`, and packets
/// from a transport, which must outlive it.
template <class Game> class Server final : public ServerCore {
public:
    /// The game's types.
    using Input = typename Game::Input;
    using State = typename Game::State;
    using Profile = typename Game::Profile;

    /// Throws `BadInput` if the profile or an option is out of range.
    Server(Transport& transport, std::shared_ptr<const Level> level, const Profile& profile = {},
           const ServerOptions& options = {})
        : ServerCore(game_info<Game>(), transport, std::move(level), &profile, options) {}

    /// Called once for each tick of each player, in order. Game rules belong here.
    std::function<void(const ConfirmedTick&, const Input&, const State&)> on_confirmed;

    /// A player at `tick()`, which rests on a guess while their input is late.
    [[nodiscard]] const State& state(PlayerId player) const {
        return *static_cast<const State*>(raw_state(player));
    }
    /// A player at their `confirmed_tick`.
    [[nodiscard]] const State& confirmed_state(PlayerId player) const {
        return *static_cast<const State*>(raw_confirmed_state(player));
    }
    /// The profile that a player has now, or with `PlayerId::none` the one that newcomers get.
    /// The reference lasts until the next `update`.
    [[nodiscard]] const Profile& profile(PlayerId player = PlayerId::none) const {
        return *static_cast<const Profile*>(raw_profile(player));
    }

    /// Sets the input that a character from `add_character` holds from the next tick on.
    void drive(PlayerId character, const Input& input) { raw_drive(character, &input); }

    /// Sets one declared member of a player's state: `assign(id, &MyState::stamina, 1)`.
    template <class T, class Owner>
    void assign(PlayerId player, T Owner::*member, const std::type_identity_t<T>& value,
                OrderTiming timing = OrderTiming::next_tick) {
        const State sample{};
        raw_assign(player,
                   detail::offset_in(&sample, sizeof sample, &(sample.*member), "the member"),
                   std::as_bytes(std::span(&value, 1)), timing);
    }

    /// Changes a body by `Game::apply`, at no correction: on the tick on which its client does, a
    /// round trip from now, or at the deadline of up to 10 s if that has not happened by then.
    /// Commands apply in order. A player who is not playing is ignored. Throws `BadInput` for a
    /// number that is not finite, and `Error` if 1,024 commands are waiting for them already.
    template <class Command>
    void apply(PlayerId player, const Command& command,
               Time deadline = std::chrono::milliseconds(500)) {
        static_assert(
            detail::is_command<Game, Command>,
            "a command needs: static void apply(State&, const Command&, const Profile&, Step&)");
        raw_apply(player, game_type_id<Game, Command>, &command, deadline);
    }
    /// A player's confirmed state with every command and order that is on its way applied, those
    /// just given too. Rules that ask this do not fire twice, and the dead neither shoot nor die
    /// again.
    [[nodiscard]] State pending_state(PlayerId player) const {
        State result{};
        raw_pending_state(player, &result);
        return result;
    }
    /// Inside `on_final_tick`, the state on that tick of one of its players.
    [[nodiscard]] const State& final_state(PlayerId player) const {
        return *static_cast<const State*>(raw_final_state(player));
    }

    /// Adds an entity. Throws `Error` if there are 32,768 already, counting those removed in the
    /// last two seconds.
    template <class Type> EntityHandle<Type> spawn(const Type& entity) {
        return {raw_spawn(game_type_id<Game, Type>, &entity)};
    }
    /// An entity, or null if it is gone or of another type. It stays where it is until it goes.
    template <class Type> [[nodiscard]] const Type* find(EntityId entity) const {
        return static_cast<const Type*>(raw_find(game_type_id<Game, Type>, entity));
    }
    /// An entity. Throws `Error` if it is gone.
    template <class Type> [[nodiscard]] const Type& get(EntityHandle<Type> entity) const {
        return *static_cast<const Type*>(raw_get(game_type_id<Game, Type>, entity));
    }
    /// The same, to change before this tick ends, or between ticks before the next one does.
    template <class Type> [[nodiscard]] Type& edit(EntityHandle<Type> entity) {
        return *static_cast<Type*>(raw_edit(game_type_id<Game, Type>, entity));
    }
    /// The entities of a type, oldest first. The list lasts until the next call for that type
    /// after one was spawned or removed, so a loop over it may do both.
    template <class Type> [[nodiscard]] EntityList<Type> entities() const {
        return EntityList<Type>(raw_entities(game_type_id<Game, Type>));
    }

    /// Shows clients an event, once and in order, when they draw this tick.
    template <class Type> void emit(const Type& event, const EventScope& scope = {}) {
        raw_emit(game_type_id<Game, Type>, &event, scope);
    }
    /// Sends one client a typed message, reliably and in order with those of `send`.
    template <class Type> void send_message(PlayerId player, const Type& message) {
        if (player != PlayerId::none) {
            raw_send_message(player, game_type_id<Game, Type>, &message);
        }
    }
    /// Sends it to every client.
    template <class Type> void broadcast_message(const Type& message) {
        raw_send_message(PlayerId::none, game_type_id<Game, Type>, &message);
    }
    /// Sets the hook for clients' messages of a type. Their numbers are finite, and otherwise
    /// whatever the client chose. A message without a hook counts as malformed.
    template <class Type>
    void on_message_of(std::function<void(PlayerId, const Type&, const Sight&)> hook) {
        raw_on_message_of(
            game_type_id<Game, Type>,
            [typed = std::move(hook)](PlayerId from, const void* message, const Sight& sight) {
                typed(from, *static_cast<const Type*>(message), sight);
            });
    }
    /// Sets the hook that hears, once, where each projectile of a type has ended.
    template <class Type> void on_impact_of(std::function<void(const Type&, const Impact&)> hook) {
        raw_on_impact_of(game_type_id<Game, Type>,
                         [typed = std::move(hook)](const void* projectile, const Impact& impact) {
                             typed(*static_cast<const Type*>(projectile), impact);
                         });
    }

    /// Gives one player a profile of their own after `notice`, and returns the tick. With a notice
    /// shorter than their round trip they get one correction. It cancels the changes planned for
    /// them from that tick on, so plan the earliest first. Throws `BadInput` for a value out of
    /// range or another tick rate.
    Tick set_profile(PlayerId player, const Profile& profile,
                     Time notice = std::chrono::milliseconds(500)) {
        return raw_set_profile(player, &profile, notice);
    }
    /// Switches everyone without a profile of their own on one tick, and returns it. It cancels
    /// the switches planned from that tick on. Throws `BadInput`, and changes nothing, for a value
    /// out of range, another tick rate or a body larger than at the start.
    Tick retune(const Profile& profile, Time notice = std::chrono::seconds(1)) {
        return raw_retune(&profile, notice);
    }

private:
    void confirmed(const ConfirmedTick& tick, const void* input, const void* state) override {
        if (on_confirmed) {
            on_confirmed(tick, *static_cast<const Input*>(input),
                         *static_cast<const State*>(state));
        }
    }
};

} // namespace surefoot
