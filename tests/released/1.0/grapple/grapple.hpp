#pragma once

// The built-in character, with a grappling hook that costs stamina.

#include <surefoot/character.hpp>

inline constexpr surefoot::Buttons hook_button = surefoot::button::game(0);

/// The hook has bitten. It comes with the rope's direction and length.
inline constexpr surefoot::EventKind hooked = surefoot::game_event(0);

struct GrappleState : surefoot::CharacterState {
    bool roped = false;
    surefoot::Position anchor;
    float stamina = 1;

    void describe(surefoot::Fields& fields) const {
        CharacterState::describe(fields);
        fields.add("roped", roped).visible();
        fields.add("anchor", anchor).visible(0.01, surefoot::Blend::hold);
        fields.add("stamina", stamina);
    }
};

struct GrappleProfile : surefoot::CharacterProfile {
    struct {
        float range = 30;       // metres
        float speed = 18;       // metres a second
        float drain = 0.8F;     // stamina a second, on the rope
        float recovery = 0.25F; // stamina a second, off it
    } grapple;

    void describe(surefoot::Keys& keys) const {
        CharacterProfile::describe(keys);
        keys.add("grapple.range", grapple.range, 0, 100);
        keys.add("grapple.speed", grapple.speed, 0, 100);
        keys.add("grapple.drain", grapple.drain, 0, 10);
        keys.add("grapple.recovery", grapple.recovery, 0, 10);
    }
};

/// It inherits the character's input, shape, pushes and impulses.
struct Grapple : surefoot::Character {
    using State = GrappleState;
    using Profile = GrappleProfile;

    static constexpr std::string_view name = "grapple";
    /// The step calls the character's, so it changes whenever that one does.
    static constexpr std::uint32_t version = Character::version * 1000 + 1;

    static void step(State& state, const Input& input, const Profile& profile,
                     surefoot::Step& step);
    static void place(State& state, float yaw, const Profile& profile, surefoot::Step& step);
};
