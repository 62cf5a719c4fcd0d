// A game that has none of the character, but for its way over the ground.

#include "rig.hpp"

#include <surefoot/ground.hpp>

namespace surefoot::testing {
namespace {

struct Hopper {
    struct Input {
        float forward = 0;
        bool hop = false;

        void describe(Fields& fields) const {
            fields.add("forward", forward);
            fields.add("hop", hop);
        }
    };

    struct State : Body {
        GroundState ground;

        void describe(Fields& fields) const {
            Body::describe(fields);
            ground.describe(fields);
        }
    };

    using Profile = Tuning;

    static constexpr std::string_view name = "hopper";
    static constexpr std::uint32_t version = 1;
    static constexpr GroundRules rules{{0.3F, 1}, 0.25F, 30};

    static void step(State& state, const Input& input, const Profile& profile, Step& step) {
        const Vec3 deck = state.ground.inherited_velocity;
        const bool hops = input.hop && state.ground.grounded;
        state.velocity = {deck.x, hops ? 5 : state.velocity.y - 10 * profile.dt,
                          deck.z - input.forward};
        move_over_ground(state, state.ground, rules, step);
    }
    static Capsule shape(const State&, const Profile&) { return rules.capsule; }
    static void place(State& state, float, const Profile&, Step& step) {
        place_on_ground(state, state.ground, rules, step);
    }
};

struct Play {
    explicit Play(Scene scene) : world(Rig(std::move(scene)).world) {}

    Play& hold(Hopper::Input input, int ticks) {
        for (int count = 0; count < ticks; ++count) {
            Step step(world, ++tick);
            Hopper::step(state, input, {}, step);
            ticks_in_air += state.ground.grounded ? 0 : 1;
            for (const Event& event : step.events()) {
                events.push_back(event.kind);
            }
        }
        return *this;
    }

    World world;
    Hopper::State state = spawn_state<Hopper>({}, {}, world);
    Tick tick;
    int ticks_in_air = 0;
    std::vector<EventKind> events;
};

} // namespace

TEST_CASE("a game's own body climbs the stairs and slopes that its rules allow") {
    Play stairs(Scene().floor().stairs(3, 0.2F, 0.5F));
    CHECK(stairs.state.ground.grounded);
    CHECK(stairs.hold({3}, 120).state.position.y == near(0.6));
    CHECK(stairs.ticks_in_air == 0);
    CHECK(stairs.events == std::vector(3, EventKind::stepped_up));

    CHECK(Play(Scene().floor().stairs(3, 0.3F, 0.5F)).hold({3}, 120).state.position.y == near(0));
    CHECK(Play(Scene().floor().ribbon({{1, 0}, {11, 5}})).hold({3}, 120).state.position.y > 2);
    CHECK(Play(Scene().floor().ribbon({{1, 0}, {11, 7}})).hold({3}, 120).state.position.y ==
          near(0));
}

TEST_CASE("a game's own body rides a deck, and hops on the spot") {
    Scene scene;
    Platform& deck =
        scene.data.platforms.emplace_back(Platform{"deck", {}, {{0, {}}, {10, {80, 20, 0}}}});
    add_box(deck.triangles, {{-2, -1, -2}, {2, 0, 2}});
    Play play(scene);
    play.hold({}, 10).hold({0, true}, 1).hold({}, 109);
    CHECK(length(play.state.position - Position{16, 4, 0}) < 1e-3);
    CHECK(play.ticks_in_air > 55);
    CHECK(play.events == std::vector{EventKind::landed});
}

TEST_CASE("the ground mover takes any numbers, and its whole state is hashed") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    Play play(Scene().floor());
    Hopper::State state = play.state;
    state.ground.inherited_velocity.x = 1;
    CHECK(state_hash<Hopper>(state) != state_hash<Hopper>(play.state));

    state.velocity = {nan, -1e30F, 0};
    state.platform = PlatformId{77};
    state.ground = {true, {nan, 9, 0}, nan, MaterialId{5}, {nan, 0, 0}, PlatformId{9}};
    Step step(play.world, Tick{1});
    move_over_ground(state, state.ground, {{nan, -1}, nan, 1e9F}, step);
    CHECK(length(state.position - Position{}) < 0.01);
    CHECK(state.ground.crushed_by == PlatformId::none);
}

} // namespace surefoot::testing
