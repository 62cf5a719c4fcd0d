#pragma once

// A game is a type that names its input, state and profile, and gives the step:
//
//     struct MyGame {
//         using Input = MyInput;     // a plain value with describe(Fields&)
//         using State = MyState;     // derives from Body, with describe(Fields&)
//         using Profile = MyProfile; // derives from Tuning, with describe(Keys&)
//         static constexpr std::string_view name = "my-game";
//         static constexpr std::uint32_t version = 1; // raise it when the step changes
//
//         static void step(State&, const Input&, const Profile&, Step&);
//         static Capsule shape(const State&, const Profile&); // from visible fields only
//
//         // Optional:
//         static float push_speed(const Profile&); // above 0, players push each other apart
//         static void impulse(State&, Vec3 velocity); // instead of adding to the velocity
//         static void place(State&, float yaw, const Profile&, Step&); // after a spawn or teleport
//         static Presence presence(const State&); // whether it is solid, and can be hit
//         static void hit_boxes(const State&, const Profile&, HitBoxes&); // instead of its shape
//
//         // Optional: entities, projectiles, and plain values for commands, events and messages.
//         // Each has a `name` and a `describe`. A command is a value that `apply` takes.
//         using Types = GameTypes<Flag, Rocket, Damage, Blast, Chat>;
//         static void apply(State&, const Damage&, const Profile&, Step&);
//     };

#include <surefoot/detail/optional_members.hpp>
#include <surefoot/entity.hpp>
#include <surefoot/fields.hpp>
#include <surefoot/hit_boxes.hpp>
#include <surefoot/projectile.hpp>
#include <surefoot/step.hpp>
#include <surefoot/tuning.hpp>
#include <surefoot/world.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace surefoot {

/// The two moments that a client was drawing. A shot carries them, so that the server can see what
/// the player saw.
struct Sight {
    /// Of the other players, which is in the past.
    TickTime others;
    /// Of its own body and the platforms, which is ahead of the server.
    TickTime own;
};

/// What a client, or playback, is told along with one of the game's values.
struct Occurrence {
    /// The things that can happen.
    enum class Kind : std::uint8_t {
        /// The server emitted it, or another player's step did.
        event,
        /// The server sent it as a message, which waits for no drawn time.
        message,
        /// An entity was spawned or came into view, or was removed or left it.
        spawned,
        removed,
        /// A projectile, the client's own too, began or ended its drawn flight.
        launched,
        ended,
    };

    /// What happened, and when.
    Kind kind = Kind::event;
    Tick tick;
    /// Whose event or projectile it is, if anyone's.
    PlayerId player = PlayerId::none;
    /// Of an event that has one, or of a projectile.
    std::optional<Position> place{};
    /// Of `spawned` and `removed`.
    EntityId entity = EntityId::none;
};

/// A game's list of further types; see the top of this file.
template <class... Types> struct GameTypes {};

/// One of a game's further types, as data.
struct GameTypeInfo {
    /// What a type derives from: nothing, `Entity`, `PlacedEntity` or `Projectile`.
    enum class Kind : std::uint8_t { value, entity, placed_entity, projectile };

    /// Recordings match types by it.
    std::string name;
    /// An entity's or a projectile's base is at its start.
    ValueInfo value;
    /// Which of those it is.
    Kind kind = Kind::value;
    /// Set for a value that is a command.
    std::function<void(void* state, const void* command, const void* profile, Step& step)> apply{};
    /// Set for a projectile.
    std::function<Ballistics(const void* profile)> ballistics{};
    /// Set for a placed entity that can be hit.
    std::function<void(const void* entity, HitBoxes& boxes)> hit_boxes{};

    /// Whether it is either kind of entity.
    [[nodiscard]] bool is_entity() const {
        return kind == Kind::entity || kind == Kind::placed_entity;
    }
};

/// A game as data: the layouts of its values, and its functions over their bytes. The netcode and
/// the programs are compiled once against this.
///
/// `game_info<Game>()` gives the one of a C++ type. To describe a game at run time, copy that or
/// start from `blank_game`, then add fields and keys and set `step`. Whatever is given a
/// description keeps a reference to it.
struct GameInfo {
    /// A client and a server must agree on both.
    std::string name;
    std::uint32_t version = 0;

    /// The layouts of the game's three types.
    ValueInfo input;
    ValueInfo state;
    ProfileInfo profile;
    /// Where a state's `Body` is, in bytes from its start.
    std::size_t body_offset = 0;

    /// The functions at the top of this file. All must be set.
    std::function<void(void* state, const void* input, const void* profile, Step& step)> step;
    std::function<Capsule(const void* state, const void* profile)> shape;
    std::function<float(const void* profile)> push_speed;
    std::function<void(void* state, Vec3 velocity)> impulse;
    std::function<void(void* state, float yaw, const void* profile, Step& step)> place;

    /// These two may be unset.
    std::function<Presence(const void* state)> presence{};
    std::function<void(const void* state, const void* profile, HitBoxes& boxes)> hit_boxes{};
    /// Its entities, projectiles, commands, events and messages.
    std::vector<GameTypeInfo> types{};

    /// One of `types`. Throws `BadInput` if there is none with that index.
    [[nodiscard]] const GameTypeInfo& type(GameTypeId id) const;
    /// The base of a state.
    [[nodiscard]] Body& body(void* of_state) const {
        return *reinterpret_cast<Body*>(static_cast<std::byte*>(of_state) + body_offset);
    }
    [[nodiscard]] const Body& body(const void* of_state) const {
        return *reinterpret_cast<const Body*>(static_cast<const std::byte*>(of_state) +
                                              body_offset);
    }
    /// What `spawn_state` does, in place.
    void spawn(void* into_state, const Spawn& at, const void* with_profile, Step& in_step) const;
    /// Throws `BadInput`, naming the field or function, if the netcode cannot run this game.
    /// Servers, clients and recordings call it themselves.
    void check() const;
};

/// A game with no input, a `Body` for its state, a `Tuning` for its profile, a body of no size and
/// no step yet.
[[nodiscard]] GameInfo blank_game(std::string name, std::uint32_t version = 1);

/// The layout of a type that has `describe(Fields&)`.
template <class Value> const ValueInfo& value_info() {
    static_assert(std::is_trivially_copyable_v<Value>,
                  "an input, a state or another type of a game is a plain value");
    static_assert(alignof(Value) <= 8, "a value needs no more than 8-byte alignment");
    static Value sample{};
    static const ValueInfo info{detail::Lister::list<Fields, FieldInfo>(sample),
                                detail::bytes_of_value(sample)};
    return info;
}

namespace detail {

/// A game's `Types`, unless that is something else of its own.
template <class List> struct AsGameTypes { using type = GameTypes<>; };
template <class... Types> struct AsGameTypes<GameTypes<Types...>> {
    using type = GameTypes<Types...>;
};

template <class Game> constexpr auto types_of() {
    if constexpr (requires { typename Game::Types; }) {
        return typename AsGameTypes<typename Game::Types>::type{};
    } else {
        return GameTypes<>{};
    }
}

template <class Type, class... Types> constexpr GameTypeId index_in(GameTypes<Types...> /*list*/) {
    static_assert((std::is_same_v<Type, Types> || ...), "the type is not among the game's Types");
    std::uint8_t index = 0;
    (void)((std::is_same_v<Type, Types> || (++index, false)) || ...);
    return GameTypeId{index};
}

template <class Game, class Type>
constexpr bool is_command = requires(typename Game::State& state, const Type& command,
                                     const typename Game::Profile& profile, Step& step) {
    Game::apply(state, command, profile, step);
};

template <class Game, class Type> GameTypeInfo describe_type() {
    using Profile = typename Game::Profile;
    using Kind = GameTypeInfo::Kind;
    GameTypeInfo type{std::string(Type::name), value_info<Type>()};
    if constexpr (std::is_base_of_v<Entity, Type>) {
        type.kind = std::is_base_of_v<PlacedEntity, Type> ? Kind::placed_entity : Kind::entity;
        if constexpr (requires { &Type::hit_boxes; }) {
            type.hit_boxes = [](const void* entity, HitBoxes& boxes) {
                static_cast<const Type*>(entity)->hit_boxes(boxes);
            };
        }
    } else if constexpr (std::is_base_of_v<Projectile, Type>) {
        type.kind = Kind::projectile;
        type.ballistics = [](const void* profile) {
            return Type::ballistics(*static_cast<const Profile*>(profile));
        };
    } else if constexpr (is_command<Game, Type>) {
        type.apply = [](void* state, const void* command, const void* profile, Step& step) {
            Game::apply(*static_cast<typename Game::State*>(state),
                        *static_cast<const Type*>(command), *static_cast<const Profile*>(profile),
                        step);
        };
    }
    return type;
}

template <class Game, class... Types>
GameInfo with_extras(GameInfo game, GameTypes<Types...> /*list*/) {
    using State = typename Game::State;
    using Profile = typename Game::Profile;
    if constexpr (has_presence<Game>) {
        game.presence = [](const void* state) {
            return Game::presence(*static_cast<const State*>(state));
        };
    }
    if constexpr (has_hit_boxes<Game>) {
        game.hit_boxes = [](const void* state, const void* profile, HitBoxes& boxes) {
            Game::hit_boxes(*static_cast<const State*>(state),
                            *static_cast<const Profile*>(profile), boxes);
        };
    }
    game.types = {describe_type<Game, Types>()...};
    return game;
}

template <class Game> GameInfo describe_game() {
    using Input = typename Game::Input;
    using State = typename Game::State;
    using Profile = typename Game::Profile;
    static_assert(std::is_base_of_v<Body, State>, "a state derives from surefoot::Body");
    warn_of_wrong_signatures<Game>();

    const State sample{};
    return {std::string(Game::name),
            Game::version,
            value_info<Input>(),
            value_info<State>(),
            profile_info<Profile>(),
            offset_in(&sample, sizeof sample, static_cast<const Body*>(&sample), "Body"),
            [](void* state, const void* input, const void* profile, Step& step) {
                Game::step(*static_cast<State*>(state), *static_cast<const Input*>(input),
                           *static_cast<const Profile*>(profile), step);
            },
            [](const void* state, const void* profile) -> Capsule {
                return Game::shape(*static_cast<const State*>(state),
                                   *static_cast<const Profile*>(profile));
            },
            []([[maybe_unused]] const void* profile) -> float {
                if constexpr (has_push_speed<Game>) {
                    return Game::push_speed(*static_cast<const Profile*>(profile));
                } else {
                    return 0;
                }
            },
            [](void* state, Vec3 velocity) {
                if constexpr (has_impulse<Game>) {
                    Game::impulse(*static_cast<State*>(state), velocity);
                } else {
                    static_cast<State*>(state)->velocity += velocity;
                }
            },
            []([[maybe_unused]] void* state, [[maybe_unused]] float yaw,
               [[maybe_unused]] const void* profile, [[maybe_unused]] Step& step) {
                if constexpr (has_place<Game>) {
                    Game::place(*static_cast<State*>(state), yaw,
                                *static_cast<const Profile*>(profile), step);
                }
            }};
}

} // namespace detail

/// The description of a game type.
template <class Game> const GameInfo& game_info() {
    static const GameInfo info =
        detail::with_extras<Game>(detail::describe_game<Game>(), detail::types_of<Game>());
    return info;
}

/// The index of one of a game's `Types`.
template <class Game, class Type>
inline constexpr GameTypeId game_type_id = detail::index_in<Type>(detail::types_of<Game>());

/// A new state at a spawn point, as a server would make it.
template <class Game>
[[nodiscard]] typename Game::State spawn_state(const Spawn& spawn,
                                               const typename Game::Profile& profile,
                                               const World& world, Tick tick = {}) {
    typename Game::State state{};
    Step step(world, tick);
    game_info<Game>().spawn(&state, spawn, &profile, step);
    return state;
}

/// A hash of every bit of every declared field of a state, the same on every CPU.
template <class Game> [[nodiscard]] std::uint64_t state_hash(const typename Game::State& state) {
    return value_info<typename Game::State>().hash(&state);
}

} // namespace surefoot
