#pragma once

// Finds a game's optional members, and has the compiler point out one that has the right name and
// the wrong signature, which would otherwise hide its base's in silence.

#include <surefoot/detail/compiler.hpp>
#include <surefoot/hit_boxes.hpp>
#include <surefoot/math.hpp>

#include <concepts>
#include <type_traits>
#include <utility>

namespace surefoot {
class Step;
}

namespace surefoot::detail {

// With `State` as a temporary, these ask whether the function takes a copy, and so changes nothing.
template <class Game, class State = typename Game::State&>
constexpr bool has_impulse = requires(Vec3 velocity) {
    Game::impulse(std::declval<State>(), velocity);
};
template <class Game, class State = typename Game::State&>
constexpr bool has_place = requires(float yaw, const typename Game::Profile& profile, Step& step) {
    Game::place(std::declval<State>(), yaw, profile, step);
};
template <class Game>
constexpr bool has_push_speed = requires(const typename Game::Profile& profile) {
    Game::push_speed(profile);
};

template <class Game> constexpr bool has_presence = requires(const typename Game::State& state) {
    { Game::presence(state) } -> std::same_as<Presence>;
};
template <class Game>
constexpr bool has_hit_boxes = requires(const typename Game::State& state,
                                        const typename Game::Profile& profile, HitBoxes& boxes) {
    Game::hit_boxes(state, profile, boxes);
};

/// In a type that derives from this and from a game, a name that the game has too is ambiguous,
/// whatever its signature.
struct OptionalNames {
    void push_speed();
    void impulse();
    void place();
    void presence();
    void hit_boxes();
};
template <class Game> struct WithOptionalNames : Game, OptionalNames {};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name
#define SUREFOOT_DECLARES(member)                                                                  \
    template <class Game> constexpr bool declares_##member() {                                     \
        if constexpr (std::is_final_v<Game>) {                                                     \
            return requires { &Game::member; };                                                    \
        } else {                                                                                   \
            return !requires { &WithOptionalNames<Game>::member; };                                \
        }                                                                                          \
    }
// NOLINTEND(bugprone-macro-parentheses)
SUREFOOT_DECLARES(push_speed)
SUREFOOT_DECLARES(impulse)
SUREFOOT_DECLARES(place)
SUREFOOT_DECLARES(presence)
SUREFOOT_DECLARES(hit_boxes)
#undef SUREFOOT_DECLARES

struct WrongPushSpeed {
    [[deprecated("a game's push_speed is ignored unless it is: "
                 "static float push_speed(const Profile&)")]] static void
    report() {}
};
struct WrongImpulse {
    [[deprecated("a game's impulse has no effect unless it is: "
                 "static void impulse(State&, Vec3 velocity)")]] static void
    report() {}
};
struct WrongPlace {
    [[deprecated("a game's place has no effect unless it is: "
                 "static void place(State&, float yaw, const Profile&, Step&)")]] static void
    report() {}
};

struct WrongPresence {
    [[deprecated("a game's presence is ignored unless it is: "
                 "static Presence presence(const State&)")]] static void
    report() {}
};
struct WrongHitBoxes {
    [[deprecated("a game's hit_boxes is ignored unless it is: "
                 "static void hit_boxes(const State&, const Profile&, HitBoxes&)")]] static void
    report() {}
};

template <class Game> void warn_of_wrong_signatures() {
    using State = typename Game::State;
    if constexpr (declares_push_speed<Game>() && !has_push_speed<Game>) {
        warn_game<WrongPushSpeed, Game>();
    }
    if constexpr (declares_impulse<Game>() && (!has_impulse<Game> || has_impulse<Game, State>)) {
        warn_game<WrongImpulse, Game>();
    }
    if constexpr (declares_place<Game>() && (!has_place<Game> || has_place<Game, State>)) {
        warn_game<WrongPlace, Game>();
    }
    if constexpr (declares_presence<Game>() && !has_presence<Game>) {
        warn_game<WrongPresence, Game>();
    }
    if constexpr (declares_hit_boxes<Game>() && !has_hit_boxes<Game>) {
        warn_game<WrongHitBoxes, Game>();
    }
}

} // namespace surefoot::detail
