#include "harness/catch.hpp"

#include <surefoot/character.hpp>

#include <algorithm>

using namespace surefoot;

namespace {

std::shared_ptr<const Level> boxes(std::initializer_list<Bounds> list) {
    LevelData data;
    for (const Bounds box : list) {
        add_box(data.triangles, box);
    }
    return std::make_shared<const Level>(std::move(data));
}

/// A body that is put on any of them stays there, grounded, and is clear of the others.
void check_spawns(const std::shared_ptr<const Level>& level, Bounds allowed) {
    const CharacterProfile profile = character_profile();
    const World world(level, profile.tick_rate);
    const std::vector<Spawn>& spawns = level->data().spawns;
    for (const Spawn& spawn : spawns) {
        CAPTURE(spawn.position.x, spawn.position.y, spawn.position.z);
        auto state = spawn_state<Character>(spawn, profile, world);
        for (Tick tick{1}; tick < Tick{10}; ++tick) {
            Step step(world, tick);
            Character::step(state, {}, profile, step);
        }
        CHECK(state.grounded);
        CHECK(length(state.position - spawn.position) < 0.01F);
        const Vec3 past_min = spawn.position - (Position{} + allowed.min);
        const Vec3 past_max = spawn.position - (Position{} + allowed.max);
        CHECK(std::min({past_min.x, past_min.y, past_min.z}) > -0.001F);
        CHECK(std::max({past_max.x, past_max.y, past_max.z}) < 0.001F);
        CHECK(std::count_if(spawns.begin(), spawns.end(), [&](const Spawn& other) {
                  return length(other.position - spawn.position) < 1;
              }) == 1);
    }
}

/// One body in the arena.
struct ArenaRun {
    CharacterProfile profile = character_profile();
    World world{load_level("arena"), profile.tick_rate};
    CharacterState state;
    Tick tick;

    explicit ArenaRun(Position from) : state(spawn_state<Character>({from}, profile, world)) {}

    void step(const CharacterInput& input) {
        Step step(world, ++tick);
        Character::step(state, input, profile, step);
    }
    void hold(int ticks, float forward, float yaw, Buttons buttons = 0) {
        CharacterInput input;
        input.set_move(0, forward);
        input.set_view(yaw);
        input.buttons = buttons;
        for (int i = 0; i < ticks; ++i) {
            step(input);
        }
    }
    [[nodiscard]] bool stands_at(double height) const {
        return state.grounded && std::abs(state.position.y - height) < 0.01;
    }
};

} // namespace

TEST_CASE("spawns are found inside a closed room, not on its larger roof or in its pillar") {
    const auto level = boxes({{{-10, -1, -10}, {10, 0, 10}},
                              {{-12, 4, -12}, {12, 5, 12}},
                              {{-11, 0, -11}, {-10, 4, 11}},
                              {{10, 0, -11}, {11, 4, 11}},
                              {{-10, 0, -11}, {10, 4, -10}},
                              {{-10, 0, 10}, {10, 4, 11}},
                              {{-10, 0, -10}, {10, 3.5F, 2}}});
    CHECK(level->data().spawns.size() >= 16);
    check_spawns(level, {{-10, 0, 2}, {10, 0, 10}});
}

TEST_CASE("spawns avoid a floor with no headroom") {
    check_spawns(boxes({{{-20, -1, -10}, {20, 0, 10}}, {{-20, 1.5F, -10}, {-5, 1.7F, 10}}}),
                 {{-5, 0, -10}, {20, 0, 10}});
}

TEST_CASE("on a huge ground plane spawns gather around the buildings") {
    const auto level = boxes({{{-3000, -1, -3000}, {3000, 0, 3000}},
                              {{900, 0, 900}, {905, 6, 905}},
                              {{920, 0, 900}, {925, 6, 905}},
                              {{900, 0, 920}, {905, 6, 925}}});
    CHECK(level->data().spawns.size() == 64);
    check_spawns(level, {{880, 0, 880}, {945, 0, 945}});
}

TEST_CASE("spawns are found on a slope that is wound upside down") {
    LevelData data;
    data.triangles = {{{0, 0, 0}, {30, 12, 0}, {0, 0, 30}}};
    check_spawns(std::make_shared<const Level>(std::move(data)), {{0, 0, 0}, {30, 12, 30}});
}

TEST_CASE("a level with no floor at all still has a spawn") {
    LevelData data;
    data.triangles = {{{0, 0, 0}, {2, 0, 0}, {0, 3, 0}}};
    CHECK(Level(data).data().spawns.size() == 1);
}

TEST_CASE("the built-in levels have room for 64 players, and take a scale and a spawn") {
    CHECK(load_level("arena")->data().spawns.size() >= 64);
    check_spawns(load_level("arena"), {{-40, 0, -40}, {40, 0, 40}});
    CHECK(load_level("flat")->data().spawns.front().position == Position{});
    const auto small = load_level("flat", {0.5F, Position{1, 2, 3}});
    CHECK(small->bounds().max == Vec3{250, 0, 250});
    REQUIRE(small->data().spawns.size() == 1);
    CHECK(small->data().spawns.front().position == Position{1, 2, 3});
}

TEST_CASE("the arena's stairs, ramps and jump pad each lead onto its deck") {
    ArenaRun stairs({0, 0, 3});
    stairs.hold(75, 1, 0);
    CHECK(stairs.stands_at(2.88));
    ArenaRun ramp({-17, 0, -9});
    ramp.hold(100, 1, 270);
    CHECK(ramp.stands_at(2.88));
    ArenaRun steep_ramp({13, 0, -9});
    steep_ramp.hold(80, 1, 90);
    CHECK(steep_ramp.stands_at(2.88));
    ArenaRun pad({-4.5, 0, 4});
    pad.hold(15, 1, 0);
    pad.hold(120, 0, 0);
    CHECK(pad.stands_at(2.88));
}

TEST_CASE("only a crouching body gets through the arena's tunnel") {
    ArenaRun run({12.5, 0, 13});
    run.hold(60, 1, 0);
    CHECK(run.state.position.z > 11);
    run.hold(120, 1, 0, button::crouch);
    CHECK(run.state.position.z < 4);
}

TEST_CASE("wall jumps climb the arena's shaft") {
    ArenaRun run({-22.5, 0, -25});
    double highest = 0;
    for (int jump = 0; jump < 4; ++jump) {
        const float yaw = jump % 2 == 0 ? 90 : 270;
        run.hold(1, 1, yaw, button::jump);
        run.hold(21, 1, yaw);
        highest = std::max(highest, run.state.position.y);
    }
    CHECK(highest > 6.3);
}

TEST_CASE("the arena's lift carries a body up to the tower") {
    ArenaRun run({23, 0, -22});
    run.hold(25, 1, 0);
    run.hold(300, 0, 0);
    run.hold(30, 1, 90);
    CHECK(run.stands_at(6));
    CHECK(run.state.platform == PlatformId::none);
}

TEST_CASE("nobody jumps out of the arena, even from a tower") {
    for (const Position from : {Position{-26, 6, -26}, Position{18, 6, -26}, Position{30, 0, 30}}) {
        ArenaRun run(from);
        for (int press = 0; press < 200; ++press) {
            run.hold(1, 1, from.z < 0 ? 0 : 225,
                     button::jump | (press % 9 == 2 ? button::dash : 0));
            run.hold(6, 1, from.z < 0 ? 0 : 225);
            REQUIRE(std::max(std::abs(run.state.position.x), std::abs(run.state.position.z)) < 40);
        }
    }
}

TEST_CASE("a body stands still on each of the course's spawn points, and each team has its side") {
    const auto level = load_level("course");
    CHECK(level->data().spawns.size() >= 16);
    check_spawns(level, {{-32, 0, -32}, {32, 0, 32}});
    for (const Spawn& spawn : level->spawns_with("team", "red")) {
        CHECK(spawn.position.x < 0);
    }
}
