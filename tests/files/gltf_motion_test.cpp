#include "gltf_file.hpp"
#include "harness/catch.hpp"

#include <random>

using namespace surefoot;
using namespace surefoot::testing;

TEST_CASE("a STEP clip holds each pose and jumps to the next") {
    GltfFile file;
    file.animate(file.node(R"("mesh": 0)"), "translation", {0, 1, 2.5F, 4},
                 file.floats("VEC3", {0, 0, 0, 1, 0, 0, 1, 5, 0, 0, 0, 0}), "STEP");
    const World world(file.load(), 60);
    for (Tick tick{1}; tick.number < 500; ++tick) {
        const auto into = tick.number % 240;
        const Position expected{into < 60 ? 0.0 : 1.0, into < 150 ? 0.0 : 5.0, 0};
        INFO(tick.number);
        REQUIRE(world.platform_pose(PlatformId{}, tick).position == expected);
        REQUIRE(world.platform_jumps(PlatformId{}, tick) ==
                (into == 0 || into == 60 || into == 150));
    }
}

TEST_CASE("any CUBICSPLINE clip is followed within half a millimetre") {
    std::mt19937 random(2);
    std::uniform_real_distribution<float> any(-4, 4);
    const std::vector<float> times{0, 2, 3, 6};
    for (int clip = 0; clip < 10; ++clip) {
        // The first has only tangents to make it move.
        std::vector<Vec3> keys(3 * times.size());
        std::vector<float> numbers;
        for (std::size_t i = 0; i < keys.size(); ++i) {
            keys[i] =
                clip == 0 && i % 3 == 1 ? Vec3{} : Vec3{any(random), any(random), any(random)};
            numbers.insert(numbers.end(), {keys[i].x, keys[i].y, keys[i].z});
        }
        GltfFile file;
        file.animate(file.node(R"("mesh": 0)"), "translation", times, file.floats("VEC3", numbers),
                     "CUBICSPLINE");
        const World world(file.load(), 50);
        float worst = 0;
        for (Tick tick; tick.number < 300; ++tick) {
            const float seconds = static_cast<float>(tick.number) / 50;
            const std::size_t k = seconds < 2 ? 0 : (seconds < 3 ? 1 : 2);
            const float span = times[k + 1] - times[k];
            const float t = (seconds - times[k]) / span;
            const Vec3 expected = keys[3 * k + 1] * (2 * t * t * t - 3 * t * t + 1) +
                                  keys[3 * k + 2] * (span * (t * t * t - 2 * t * t + t)) +
                                  keys[3 * k + 4] * (3 * t * t - 2 * t * t * t) +
                                  keys[3 * k + 3] * (span * (t * t * t - t * t));
            const Position at = world.platform_pose(PlatformId{}, tick).position;
            worst = std::max(worst, length(at - Position{} - expected));
        }
        CHECK(worst < 5e-4F);
    }
}

TEST_CASE("a cubic turn eases in, and rotation keys may be normalized integers") {
    GltfFile file;
    const std::vector<std::int16_t> keys{0, 0, 0, 0, 0, 0,      0, 32767, 0, 0, 0, 0,
                                         0, 0, 0, 0, 0, -23170, 0, 23170, 0, 0, 0, 0};
    file.animate(file.node(R"("mesh": 0)"), "rotation", {0, 4},
                 file.accessor("VEC4", keys, R"(5122, "normalized": true)"), "CUBICSPLINE");
    const World world(file.load(), 1);
    const auto yaw_at = [&](Tick tick) {
        return yaw_of(world.platform_pose(PlatformId{}, tick).rotation({0, 0, -1}));
    };
    CHECK(yaw_at(Tick{1}) == Approx(-13.21).margin(0.02));
    CHECK(yaw_at(Tick{2}) == Approx(-45).margin(0.02));
}

TEST_CASE("a lift with a 10 s clip stays on a barge with a 4 s clip, with or without a hull") {
    for (const std::string hull : {R"("mesh": 0, )", ""}) {
        GltfFile file;
        file.node(hull + R"("name": "barge", "children": [1], "scale": [2, 2, 2],
                            "rotation": [0, 0.70710678, 0, 0.70710678])");
        file.node(R"("name": "lift", "mesh": 0, "children": [2, 3, 4])");
        file.node(R"("name": "bell", "translation": [0, 1, 0])");
        file.node(R"("name": "jumppad", "translation": [0, 0, 1])");
        file.node(R"("name": "volume=kill", "translation": [0, -1, 0])");
        file.animate("0", "translation", {0, 2, 4},
                     file.floats("VEC3", {0, 0, 0, 10, 0, 0, 0, 0, 0}));
        file.animate("1", "translation", {0, 5, 10},
                     file.floats("VEC3", {1, 0, 0, 1, 5, 0, 1, 0, 0}));
        const auto level = file.load();
        const World world(level, 10);
        for (Tick tick; tick.number < 400; tick = tick + 7) {
            const double x = 10 - std::abs(static_cast<double>(tick.number % 40) - 20) / 2;
            const double y = 10 - std::abs(static_cast<double>(tick.number % 100) - 50) / 5;
            INFO(hull << tick.number);
            REQUIRE(is_near(world.platform_pose(level->find_platform("lift"), tick).position,
                            {x, y, -2}));
            REQUIRE(
                is_near(world.pose_of(*level->find_marker("bell"), tick).position, {x, y + 2, -2}));
            REQUIRE(is_near(world.pose_of(level->data().jump_pads.at(0), tick).position,
                            {x + 2, y + 0.1, -2}));
            REQUIRE(
                is_near(world.pose_of(level->data().volumes.at(0), tick).position, {x, y - 2, -2}));
            const auto hit = world.raycast({{x + 1.9, 20, -3.9}, {0, -1, 0}}, tick);
            REQUIRE((hit ? hit->point.y : -1) == Approx(y).margin(1e-3));
        }
    }
}

TEST_CASE("a chain of more platforms than may carry each other still moves as one") {
    GltfFile file;
    const std::string rise = file.floats("VEC3", {1, 0, 0, 1, 2, 0});
    for (int link = 1; link <= 20; ++link) {
        const std::string child = link < 20 ? std::to_string(link) : "";
        file.animate(file.node(R"("mesh": 0, "name": ")" + std::to_string(link) +
                               R"(", "children": [)" + child + ']'),
                     "translation", {0, 2}, rise);
    }
    const auto level = file.load();
    CHECK(is_near(World(level, 1).platform_pose(level->find_platform("20"), Tick{1}).position,
                  {20, 20, 0}));
}

TEST_CASE("a conveyor on a turning platform turns with it") {
    GltfFile file;
    file.animate(file.node(R"("mesh": 0, "name": "conveyor=2")"), "rotation", {0, 1, 2},
                 file.floats("VEC4", {0, 0.70710678F, 0, 0.70710678F, 0, 1, 0, 0, 0, 1, 0, 0}));
    const World world(file.load(), 1);
    CHECK(is_near(world.conveyor_velocity(MaterialId{}, PlatformId{}, Tick{0}), {-2, 0, 0}));
    CHECK(is_near(world.conveyor_velocity(MaterialId{}, PlatformId{}, Tick{1}), {0, 0, 2}));
}
