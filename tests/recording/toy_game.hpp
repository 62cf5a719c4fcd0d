#pragma once

// The game of `samples/format-2.rec`. It uses none of the character, so the sample verifies for as
// long as this file stays as it is.

#include <surefoot/game.hpp>

namespace surefoot::recording_tests {

struct Score : Entity {
    static constexpr std::string_view name = "score";
    std::int32_t points = 0;
    float clock = 0;
    std::uint16_t secret = 0;

    void describe(Fields& fields) const {
        Entity::describe(fields);
        fields.add("points", points).visible();
        fields.add("clock", clock).visible(0.1).snaps_over(5);
        fields.add("secret", secret);
    }
};

struct Crate : PlacedEntity {
    static constexpr std::string_view name = "crate";
};

struct Dart : Projectile {
    static constexpr std::string_view name = "dart";
    static Ballistics ballistics(const Tuning& /*profile*/) { return {.fuse = 1}; }
};

struct Bell {
    static constexpr std::string_view name = "bell";
    std::uint32_t strokes = 0;

    void describe(Fields& fields) const { fields.add("strokes", strokes); }
};

struct Heal {
    static constexpr std::string_view name = "heal";
    std::int16_t amount = 0;

    void describe(Fields& fields) const { fields.add("amount", amount); }
};

/// Everyone slides along x by 1/16 m a tick, and throws a dart straight up on every 100th.
struct Toy {
    static constexpr std::string_view name = "toy";
    static constexpr std::uint32_t version = 1;
    static constexpr EventKind threw = game_event(0);

    struct Input {
        std::uint8_t buttons = 0;

        void describe(Fields& fields) const { fields.add("buttons", buttons); }
    };
    struct State : Body {
        std::int16_t health = 0;
        Projectiles<Dart, 1> darts;

        void describe(Fields& fields) const {
            Body::describe(fields);
            fields.add("health", health);
            fields.add("darts", darts);
        }
    };
    using Profile = Tuning;
    using Types = GameTypes<Score, Crate, Dart, Bell, Heal>;

    static void step(State& state, const Input& /*input*/, const Profile& profile, Step& step) {
        state.position.x += 1.0 / 16;
        state.darts.fly(profile, step, [](const Dart&) {});
        if (step.tick.number % 100 == 0 &&
            state.darts.launch({{state.position + Vec3{0, 3, 0}, {0, 15, 0}}}, step)) {
            step.emit({threw, {0, 1, 0}, 15});
        }
    }
    static void apply(State& state, const Heal& heal, const Profile& /*profile*/, Step& /*step*/) {
        state.health = static_cast<std::int16_t>(state.health + heal.amount);
    }
    static Capsule shape(const State& /*state*/, const Profile& /*profile*/) {
        return {0.4F, 1.8F};
    }
};

} // namespace surefoot::recording_tests
