#include "audit/random_level.hpp"
#include "game/random.hpp"
#include "rig.hpp"

#include <surefoot/error.hpp>

#include <limits>
#include <numbers>

namespace surefoot::testing {
namespace {

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
constexpr Capsule body{0.4F, 1.8F};

World walled_world() { return Rig(Scene().floor().box({-50, 0, -6}, {50, 5, -5})).world; }

std::string complaint(const std::function<void(LevelData&)>& spoil) {
    LevelData data = detail::random_level(1, {}, true);
    spoil(data);
    try {
        const Level level(data);
    } catch (const BadInput& error) {
        return error.what();
    }
    return "accepted";
}

} // namespace

TEST_CASE("our trigonometry agrees with the C library's, and is exact at right angles") {
    for (int tenths = -7200; tenths <= 7200; tenths += 7) {
        const float degrees = static_cast<float>(tenths) / 10;
        const double radians = degrees * std::numbers::pi / 180;
        const auto [sin, cos] = sin_cos(degrees);
        REQUIRE(std::hypot(sin - std::sin(radians), cos - std::cos(radians)) < 1.5e-7);
        REQUIRE(std::abs(wrap_degrees(atan2_degrees(sin, cos) - degrees)) < 1e-4);
    }
    CHECK(direction(90) == Vec3{-1, 0, 0});
    CHECK(direction(-180) == Vec3{0, 0, 1});
    CHECK(wrap_degrees(-180) == 180);
    CHECK(wrap_degrees(not_a_number) == 0);
}

TEST_CASE("a ray finds the first face from either side, within its range") {
    const World world = walled_world();
    const auto hit = world.raycast({{0, 1, 0}, {0, 0, -1}}, Tick{}).value_or(Hit{});
    CHECK(hit.distance == 5);
    CHECK(hit.normal == Vec3{0, 0, 1});
    CHECK(world.raycast({{3, -2, 3}, {0, 1, 0}}, Tick{}).value_or(Hit{}).normal == Vec3{0, -1, 0});
    CHECK(!world.raycast({{0, 1, 0}, {0, 0, -1}, 4.9F}, Tick{}));
    CHECK(!world.raycast({{0, 1, 0}, {not_a_number, 0, 0}}, Tick{}));
}

TEST_CASE("a sweep stops at a wall and passes along the floor that it stands on") {
    const World world = walled_world();
    CHECK(world.sweep(body, {0, 0, 30}, {0, 0, -50}, {}).value_or(Hit{}).distance == near(34.6));
    CHECK(!world.sweep(body, {}, {20, 0, 0}, {}));
    CHECK(!world.sweep(body, {}, {not_a_number, 0, 0}, {}));
}

TEST_CASE("a slide keeps the part of a move that runs along a wall") {
    const Slide slide = walled_world().slide(body, {0, 1, -4}, {60, 0, -120}, {});
    CHECK(slide.touched);
    CHECK(length(slide.position - Position{1, 1, -4.6}) < 1e-3);
    CHECK(length(slide.velocity - Vec3{60, 0, 0}) < 1e-3);
}

TEST_CASE("rays and sweeps on random levels agree with brute force") {
    const std::uint64_t seed = GENERATE(1, 2, 3);
    const World world(std::make_shared<Level>(detail::random_level(seed)), 60);
    detail::Inspector inspector(world.level());
    detail::Random random(seed);
    const auto draw = [&](double most) { return static_cast<float>(random.between(-most, most)); };
    for (int trial = 0; trial < 300; ++trial) {
        CAPTURE(seed, trial);
        const Position from{draw(10), 4 + draw(3), draw(10)};
        const Vec3 way = normalized({draw(1), draw(1), draw(1)});
        const auto ray = world.raycast({from, way, 20}, Tick{});
        REQUIRE(!inspector.crosses(from, from + way * (ray ? ray->distance - 1e-3F : 20)));
        REQUIRE((!ray || inspector.crosses(from, from + way * (ray->distance + 1e-3F))));
        if (inspector.depth(body, from) > 0) {
            continue;
        }
        const auto sweep = world.sweep(body, from, way * 20, {});
        const Vec3 free = way * (sweep ? sweep->distance : 20);
        for (int part = 1; part <= 20; ++part) {
            REQUIRE(inspector.depth(body, from + free * (static_cast<float>(part) / 20)) < 1e-3);
        }
        REQUIRE(
            (!sweep || inspector.depth({0.402F, 1.804F}, from + free - Vec3{0, 0.002F, 0}) > 0));
    }
}

TEST_CASE("a level that is empty, not finite or past a limit is refused with the cause") {
    CHECK(complaint([](LevelData&) {}) == "accepted");
    CHECK(complaint([](LevelData& data) { data = {}; }) == "the level has no triangles");
    const auto names = [](const char* cause, const std::function<void(LevelData&)>& spoil) {
        CHECK_THAT(complaint(spoil), ContainsSubstring(cause));
    };
    names("finite", [](LevelData& data) { data.triangles[5].b.y = not_a_number; });
    names("20000 m", [](LevelData& data) { data.triangles[5].c.x = 1e30F; });
    names("surface", [](LevelData& data) { data.triangles[5].surface = Surface{9}; });
    names("spawn point", [](LevelData& data) { data.spawns[0].yaw = not_a_number; });
    names("limit is 16384", [](LevelData& data) { data.spawns.resize(20'000); });
    names("no keyframes", [](LevelData& data) { data.platforms[1].keyframes.clear(); });
    names("times", [](LevelData& data) { data.platforms[0].keyframes[1].seconds = 99; });
    names("quaternion", [](LevelData& data) { data.platforms[0].keyframes[0].rotation.w = 0; });
    names("inside-out", [](LevelData& data) { data.jump_pads[0].volume.min.y = 99; });
    names("faster", [](LevelData& data) { data.jump_pads[0].velocity.x = not_a_number; });
}

TEST_CASE("baking a level again gives the same hash, and any change gives another") {
    LevelData data = detail::random_level(1, {}, true);
    data.spawns.clear();
    const Level level(data);
    data = level.data();
    CHECK(Level(data).hash() == level.hash());
    data.platforms[0].loops = false;
    CHECK(Level(data).hash() != level.hash());
}

TEST_CASE("triangles without area do no harm") {
    Scene scene = Scene().floor();
    scene.data.triangles.push_back({{0, 0, -3}, {0, 0, -3}, {0, 0, -3}});
    scene.data.triangles.push_back({{-1, 0, -4}, {0, 0, -4}, {1, 0, -4}});
    CHECK(Rig(scene).hold(ahead, 60).forward() ==
          near(Rig(Scene().floor()).hold(ahead, 60).forward()));
}

TEST_CASE("a state that holds no numbers is finite after one step") {
    Rig rig(Scene().floor());
    rig.state.position.x = not_a_number;
    rig.state.velocity = {not_a_number, 1e30F, 0};
    rig.state.floor_normal = {1, not_a_number, 0};
    rig.state.platform = PlatformId{77};
    rig.push = {not_a_number, 0, 0};
    rig.hold(ahead);
    CHECK(std::isfinite(length(rig.state.position - Position{}) + length(rig.state.velocity)));
}

} // namespace surefoot::testing
