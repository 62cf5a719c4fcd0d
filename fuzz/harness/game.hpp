#pragma once

// The character with one of every kind of thing that packets and recordings carry.

#include <surefoot/character.hpp>
#include <surefoot/server.hpp>

namespace surefoot::fuzz {

struct Score : Entity {
    static constexpr std::string_view name = "score";
    std::int32_t points = 0;
    float fuse = 0;

    void describe(Fields& fields) const {
        Entity::describe(fields);
        fields.add("points", points).visible();
        fields.add("fuse", fuse).visible(0.1).snaps_over(5).only_for(FieldAudience::team);
    }
};

struct Flag : PlacedEntity {
    static constexpr std::string_view name = "flag";
};

struct Grenade : Projectile {
    static constexpr std::string_view name = "grenade";
    static Ballistics ballistics(const CharacterProfile& /*profile*/) {
        return {.gravity = 10, .bounces = 1, .fuse = 0.2F};
    }
};

/// A command, an event and a message both ways.
struct Knock {
    static constexpr std::string_view name = "knock";
    Vec3 push;
    bool is_hard = false;

    void describe(Fields& fields) const {
        fields.add("push", push);
        fields.add("is_hard", is_hard);
    }
};

struct Skirmish : Character {
    static constexpr std::string_view name = "skirmish";
    static constexpr EventKind threw = game_event(0);

    struct State : CharacterState {
        Projectiles<Grenade, 2> grenades;
        std::uint8_t knocks = 0;

        void describe(Fields& fields) const {
            CharacterState::describe(fields);
            fields.add("grenades", grenades);
            fields.add("knocks", knocks).visible().only_for(FieldAudience::team);
        }
    };
    using Types = GameTypes<Score, Flag, Grenade, Knock>;

    static void step(State& state, const Input& input, const Profile& profile, Step& step);
    static void apply(State& state, const Knock& knock, const Profile& profile, Step& step);
};

/// Sets hooks that use all of it within a few ticks, whoever plays.
void add_rules(Server<Skirmish>& server);

/// Checks what a client or a recording would draw.
void expect_drawable(EntityList<Flag> flags, ProjectileList<Grenade> grenades);

} // namespace surefoot::fuzz
