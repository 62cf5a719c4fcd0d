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
//     };

#include <surefoot/detail/optional_members.hpp>
#include <surefoot/fields.hpp>
#include <surefoot/tuning.hpp>
#include <surefoot/world.hpp>

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string_view>

namespace surefoot {

/// A player, counted from 0 in order of joining. A server never gives one number twice.
enum class PlayerId : std::uint32_t { none = 0xffffffff };

/// The base of every state: what the netcode must know about a player.
struct Body {
    /// The feet.
    Position position;
    /// Metres a second. Other players do not see it.
    Vec3 velocity;
    /// The platform that carries it, so that other players draw it there.
    PlatformId platform = PlatformId::none;
    /// Goes up by one whenever the body jumps to another place, so that nobody draws the way there.
    std::uint8_t teleports = 0;

    /// Lists the fields. A derived state calls its base's first.
    void describe(Fields& fields) const {
        fields.add("position", position).visible(0.01);
        fields.add("velocity", velocity);
        fields.add("platform", platform).visible();
        fields.add("teleports", teleports).visible();
    }
};

/// What kind of thing happened. A game numbers its own kinds with `game_event`.
enum class EventKind : std::uint8_t {
    jumped,
    /// With the wall's normal.
    wall_jumped,
    /// With the direction.
    dashed,
    slammed,
    /// With the floor's normal and the impact speed.
    landed,
    crouched,
    stood,
    /// With the height.
    stepped_up,
    respawned,
    /// By a jump pad, with the direction and the speed.
    launched,
    /// A platform closed on the body, which was put out of its way.
    crushed,
    air_jumped,
    /// Jump was let go while the body rose.
    jump_cut,
    sprint_began,
    sprint_ended,
    slide_began,
    slide_ended,
    /// With the wall's normal.
    wall_run_began,
    wall_run_ended,
    /// With the ledge's height.
    mantled,
    ladder_grabbed,
    ladder_left,
    entered_water,
    left_water,
    /// By a volume of the level.
    teleported,
};

/// A game's own kind of event, for `index` from 0 to 191.
constexpr EventKind game_event(int index) { return static_cast<EventKind>(64 + index); }

/// Something that happened in a step, for sounds, effects and rules.
struct Event {
    /// What happened.
    EventKind kind{};
    /// A direction, if the kind has one.
    Vec3 direction{};
    /// A speed, a height or another number, if the kind has one.
    float amount = 0;
};

/// One run of a step: what it may read besides its state, input and profile, and what it reports.
class Step {
public:
    /// The most events that one step reports. Later ones are dropped.
    static constexpr std::size_t max_events = 12;

    /// A server and a client make their own. Make one to call a step yourself, as in a test.
    Step(const World& in_world, Tick in_tick, Vec3 in_push = {}, CollisionCache* in_cache = nullptr)
        : world(in_world), tick(in_tick), push(in_push), cache(in_cache) {}

    /// The level and its platforms.
    const World& world;
    /// The tick that is being run.
    const Tick tick;
    /// The velocity at which other players push this one, for this tick alone.
    const Vec3 push;
    /// Makes `Character::step` and `World::slide` faster. It may be null.
    CollisionCache* const cache;

    /// Reports an event.
    void emit(const Event& event) {
        if (event_count_ < max_events) {
            std::construct_at(&events_[event_count_++], event);
        }
    }
    /// Reports a sudden part of this move, such as a stair, that the picture should ease over.
    void ease(Vec3 displacement) { eased_ += displacement; }

    /// The events so far.
    [[nodiscard]] std::span<const Event> events() const { return {events_, event_count_}; }
    /// The sum of what was passed to `ease`.
    [[nodiscard]] Vec3 eased() const { return eased_; }

private:
    union { // leaves the unused ones alone, which every step would otherwise clear
        Event events_[max_events];
    };
    std::size_t event_count_ = 0;
    Vec3 eased_;
};

/// The two moments that a client was drawing. A shot carries them, so that the server can see what
/// the player saw.
struct Sight {
    /// Of the other players, which is in the past.
    TickTime others;
    /// Of its own body and the platforms, which is ahead of the server.
    TickTime own;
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
    static_assert(std::is_trivially_copyable_v<Value>, "an input or a state is a plain value");
    static_assert(alignof(Value) <= 8, "an input or a state needs no more than 8-byte alignment");
    static Value sample{};
    static const ValueInfo info{detail::Lister::list<Fields, FieldInfo>(sample),
                                detail::bytes_of_value(sample)};
    return info;
}

namespace detail {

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
    static const GameInfo info = detail::describe_game<Game>();
    return info;
}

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
