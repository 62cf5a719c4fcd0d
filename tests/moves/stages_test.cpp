// Small games that each change one of the character's rules, through the public headers alone.

#include "audit/masher.hpp"
#include "harness/catch.hpp"

#include <surefoot/lab.hpp>
#include <surefoot/stages.hpp>

#include <functional>
#include <limits>

using namespace surefoot;

namespace {

/// One body on the flat level, whose game gets each tick before the stages that it leaves.
struct Game {
    explicit Game(std::function<void(CharacterStep&, CharacterState&)> in_rule,
                  const std::string& profile_name = "shooter")
        : rule(std::move(in_rule)), profile(character_profile(profile_name)),
          state(spawn_state<Character>({}, profile, world)) {}

    Game& hold(float forward, Buttons buttons, int ticks = 1) {
        CharacterInput input;
        input.set_move(0, forward);
        input.buttons = buttons;
        for (; ticks > 0; --ticks) {
            Step step(world, ++tick);
            CharacterStep now(state, input, profile, step);
            rule(now, state);
            now.finish();
        }
        return *this;
    }

    std::function<void(CharacterStep&, CharacterState&)> rule;
    World world{load_level("flat"), 60};
    CharacterProfile profile;
    CharacterState state;
    Tick tick;
};

struct RunnerState : CharacterState {
    bool carries_flag = true;

    void describe(Fields& fields) const {
        CharacterState::describe(fields);
        fields.add("carries_flag", carries_flag);
    }
};

/// The manual's example.
struct Runner : Character {
    using State = RunnerState;

    static void step(State& state, const Input& input, const Profile& profile, Step& step) {
        CharacterStep now(state, input, profile, step);
        now.speed_scale = state.carries_flag ? 0.8F : 1;

        now.run_before(CharacterStage::dash);
        now.skip(CharacterStage::dash);
        if (now.pressed(button::dash)) {
            const Vec3 blink = now.wish * (5 / profile.dt);
            state.position =
                step.world.slide(shape(state, profile), state.position, blink, step.tick).position;
        }

        now.run_before(CharacterStage::launch);
        if (now.pressed(button::jump)) {
            now.use(button::jump);
            impulse(state, {0, 6, 0});
        }
        now.finish();
    }
};

} // namespace

TEST_CASE("a step that is run in parts gives the bits and the events of the whole one") {
    const CharacterProfile profile = character_profile(GENERATE("shooter", "quake", "parkour"));
    const World world(load_level("course"), 60);
    constexpr int stages = static_cast<int>(CharacterStage::respawn) + 1;
    for (const Spawn& spawn : world.level().data().spawns) {
        auto whole = spawn_state<Character>(spawn, profile, world);
        auto parts = whole;
        detail::Masher masher(static_cast<std::uint64_t>(spawn.position.x + 1000));
        CollisionCache cache;
        for (Tick tick{1}; tick.number < 300; ++tick) {
            const CharacterInput input = masher.next();
            Step at_once(world, tick, {}, &cache);
            Character::step(whole, input, profile, at_once);
            Step by_stage(world, tick, {}, &cache);
            CharacterStep now(parts, input, profile, by_stage);
            now.run_before(static_cast<CharacterStage>(tick.number % stages));
            now.finish();
            REQUIRE(state_hash<Character>(parts) == state_hash<Character>(whole));
            REQUIRE(by_stage.events().size() == at_once.events().size());
        }
    }
}

TEST_CASE("a game that is made of stages is predicted in every bit") {
    Lab<Runner> lab;
    lab.level = load_level("course");
    const Scenario scenario{.players = 4, .seconds = 8, .link = {.rtt_ms = 150}};
    CHECK(!lab.find_nondeterminism(scenario));
    CHECK(lab.simulate(scenario).corrections == 0);
}

TEST_CASE("a game replaces the dash with a blink") {
    Game game([](CharacterStep& now, CharacterState& state) {
        now.run_before(CharacterStage::dash);
        now.skip(CharacterStage::dash);
        if (now.pressed(button::dash)) {
            state.position += now.wish * 5;
        }
    });
    game.hold(1, 0, 30);
    const Position before = game.state.position;
    game.hold(1, button::dash);
    CHECK(length(game.state.position - before) == Approx(5 + 10.0 / 60));
    CHECK(game.state.dash_cooldown == 0);
}

TEST_CASE("a game runs the jump before the dash, so that a dash cancels it") {
    const bool reorders = GENERATE(false, true);
    Game game([&](CharacterStep& now, CharacterState& /*state*/) {
        if (reorders) {
            now.run_before(CharacterStage::dash);
            now.run(CharacterStage::jump);
        }
    });
    game.hold(1, button::dash | button::jump);
    CHECK(game.state.velocity == Vec3{0, reorders ? 0.0F : 10.0F, -30});
}

TEST_CASE("a game changes speeds and gravity for one tick, with no profile of its own") {
    bool boosted = true;
    Game game([&](CharacterStep& now, CharacterState& /*state*/) {
        now.speed_scale = now.jump_scale = boosted ? 1.5F : 1;
        now.gravity_scale = boosted ? 0 : 1;
    });
    CHECK(game.hold(1, 0, 30).hold(1, button::jump, 2).state.velocity == Vec3{0, 15, -15});
    boosted = false;
    game.hold(1, 0);
    CHECK(game.state.velocity.y == Approx(14.6));
    CHECK(game.state.velocity.z == Approx(-10));
}

TEST_CASE("a game gives a press of jump that the character did not use to its jetpack") {
    int jumps = 0;
    int bursts = 0;
    Game game([&](CharacterStep& now, CharacterState& /*state*/) {
        now.run_before(CharacterStage::launch);
        jumps += now.used(button::jump) ? 1 : 0;
        if (now.pressed(button::jump)) {
            now.use(button::jump);
            ++bursts;
        }
    });
    game.hold(0, button::jump).hold(0, 0, 47).hold(0, button::jump).hold(0, 0, 30);
    CHECK(jumps == 1);
    CHECK(bursts == 1);
    CHECK(game.state.grounded); // the press that it took did not wait for the landing
}

TEST_CASE("a press that waits for a landing is used on the tick of its jump") {
    std::vector<float> heights;
    Game game([&](CharacterStep& now, CharacterState& state) {
        now.finish();
        if (now.used(button::jump)) {
            heights.push_back(state.velocity.y);
        }
    });
    game.hold(0, button::jump).hold(0, 0, 47).hold(0, button::jump).hold(0, 0, 30);
    CHECK(heights == std::vector<float>{10, 10});
}

TEST_CASE("a game takes a press away from a stunned body, and presses one for it") {
    Game game([](CharacterStep& now, CharacterState& /*state*/) {
        now.use(button::dash);
        now.presses |= button::jump;
        now.wish = {};
    });
    CHECK(game.hold(1, button::dash).state.velocity == Vec3{0, 10, 0});
}

TEST_CASE("a body whose move a game has taken away neither sprints nor seems to run") {
    Game game([](CharacterStep& now, CharacterState& /*state*/) { now.wish = {}; }, "parkour");
    CHECK(game.hold(1, button::sprint).state.stance == CharacterStance::plain);
    CHECK(game.state.forward == 0);
}

TEST_CASE("a game that moves the body itself still has gravity") {
    Game game(
        [](CharacterStep& now, CharacterState& /*state*/) {
            now.run_before(CharacterStage::travel);
            now.skip(CharacterStage::travel);
        },
        "quake");
    game.hold(0, button::jump, 60);
    CHECK(game.state.velocity.y == Approx(6.858 - 20.32));
    CHECK(game.state.position.y == Approx(0).margin(1e-3));
}

TEST_CASE("numbers that are not numbers, in a tick's intent or in a stance, do no harm") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    const auto stance = static_cast<CharacterStance>(GENERATE(range(0, 10), 255));
    Game game([](CharacterStep& now, CharacterState& /*state*/) { now.speed_scale = nan; },
              "parkour");
    game.state.stance = stance;
    game.state.moves.grip_ticks = 3;
    game.state.moves.way = game.state.moves.wall_normal = {nan, nan, nan};
    game.hold(1, 0, 10);
    CHECK(length(game.state.position - Position{}) < 0.01F);
    CHECK(game.state.stance == CharacterStance::plain);
}

TEST_CASE("a rider's view turns by the platform's own turn, however the deck is tilted") {
    LevelData data;
    add_box(data.triangles, {{-1, -1, -1}, {1, 0, 1}});
    const Rotation tilted = rotation_about({1, 0, 0}, 20);
    const auto turned = [&](float degrees) {
        const Rotation spin = rotation_about({0, 1, 0}, degrees);
        return Rotation{spin.w * tilted.x, spin.y * tilted.w, -spin.y * tilted.x,
                        spin.w * tilted.w};
    };
    data.platforms.push_back(
        {"carousel",
         data.triangles,
         {{0, {}, turned(0)}, {1, {}, turned(120)}, {2, {}, turned(240)}, {3, {}, turned(360)}}});
    const World world(std::make_shared<Level>(data), 60);
    float yaw = 0;
    for (double frame = 0; frame < 1000; ++frame) {
        yaw += platform_yaw_change(world, PlatformId{0}, TickTime(frame * 0.36),
                                   TickTime((frame + 1) * 0.36));
    }
    CHECK(yaw == Approx(720).margin(0.1));
    CHECK(platform_yaw_change(world, PlatformId::none, Tick{0}, Tick{30}) == 0);
}
