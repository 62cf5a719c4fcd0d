#include "rig.hpp"

namespace surefoot::testing {
namespace {

constexpr PlatformId first_platform{0};

Scene with_platform(Scene scene, std::vector<Keyframe> keyframes, bool loops = true,
                    Bounds shape = {{-2, -0.4F, -2}, {2, 0, 2}}) {
    Platform platform{"deck", {}, std::move(keyframes), loops};
    add_box(platform.triangles, shape);
    scene.data.platforms.push_back(platform);
    return scene;
}

Scene shuttle(Vec3 velocity, float degrees = 0) {
    const Vec3 start{0, 20, 0};
    return with_platform(
        Scene().floor(),
        {{0, start}, {4, start + velocity * 4, rotation_about({0, 1, 0}, degrees)}, {8, start}});
}

Vec3 place_on_platform(const Rig& rig) {
    return rig.world.platform_pose(first_platform, rig.tick).to_local(rig.state.position);
}

} // namespace

TEST_CASE("a rider stays on its spot for 30 s, sideways, up, down and turning") {
    const Vec3 velocity = GENERATE(Vec3{3, 0, 0}, Vec3{0, 3, 0}, Vec3{0, -3, 0}, Vec3{9, 9, -9});
    const float degrees = GENERATE(0.0F, 170.0F);
    CAPTURE(velocity.x, velocity.y, degrees);
    Rig rig(shuttle(velocity, degrees), {1.5, 20, 0.5});
    rig.hold(idle, 1800);
    CHECK(length(place_on_platform(rig) - Vec3{1.5F, 0, 0.5F}) < 2e-3);
    CHECK(rig.ticks_in_air == 0);
    CHECK(rig.state.platform == first_platform);
}

TEST_CASE("a jump takes the platform's velocity along, and lands on the same spot") {
    const Vec3 velocity = GENERATE(Vec3{3, 0, 0}, Vec3{15, 0, 0}, Vec3{0, 3, 3}, Vec3{0, -3, 0});
    CAPTURE(velocity.x, velocity.y);
    Rig rig(shuttle(velocity), {0, 20, 0});
    rig.hold(idle, 10).hold(idle + button::jump);
    CHECK(length(rig.state.velocity - velocity - Vec3{0, 10, 0}) < 0.01);
    rig.land();
    CHECK(length(place_on_platform(rig.hold(idle, 20))) < 0.02);
}

TEST_CASE("a lift that rises through a floor takes along whoever stands there") {
    Rig rig(with_platform(Scene().floor(), {{0, {0, -1, 0}}, {2, {0, 5, 0}}, {4, {0, -1, 0}}}));
    CHECK(rig.hold(idle, 120).height() == near(5));
    CHECK(rig.hold(idle, 120).height() == near(0));
    CHECK(rig.state.grounded);
}

TEST_CASE("a moving wall pushes a body along") {
    Rig rig(with_platform(Scene().floor(), {{0, {-3, 0, 0}}, {4, {9, 0, 0}}}, true,
                          {{-1, 0, -2}, {0, 3, 2}}));
    CHECK(rig.hold(idle, 120).state.position.x == near(3.4));
    CHECK(rig.ticks_in_air == 0);
}

TEST_CASE("a platform never crushes a body into the level") {
    const float seconds = GENERATE(0.3F, 4.0F);
    CAPTURE(seconds);
    const auto press = [&](const Scene& room, Vec3 from, Vec3 to, Bounds shape) {
        Rig rig(with_platform(room, {{0, from}, {seconds, to}, {2 * seconds, from}}, true, shape));
        rig.hold(idle, 1000, [&] {
            REQUIRE(rig.height() == near(1.1, 1.102));
            REQUIRE(rig.state.position.x < 4.602);
        });
    };
    const Scene room = Scene().floor().ribbon({{-50, 4}, {50, 4}}).box({5, 0, -50}, {5.1F, 4, 50});
    press(room, {0, 3, 0}, {0, -1, 0}, {{-2, 0, -2}, {2, 0.5F, 2}});
    press(room, {0, 0, 0}, {0, 5, 0}, {{-2, -0.5F, -2}, {2, 0, 2}});
    press(room, {-1, 0, 0}, {7, 0, 0}, {{-1, 0, -2}, {0, 4, 2}});
}

TEST_CASE("a wall sweeps a rider off its platform") {
    Scene scene = shuttle({3, 0, 0});
    Rig rig(scene.box({4, 20.1F, -5}, {5, 25, 5}), {0, 20, 0});
    rig.hold(idle, 239);
    CHECK(rig.state.position.x < 9);
    CHECK(rig.height() == near(0));
}

TEST_CASE("a called lift waits for its tick, plays once, and can run back") {
    Rig rig(with_platform(Scene().floor(), {{0, {0, 1, 0}}, {1, {0, 4, 0}}}, false), {0, 1, 0});
    CHECK(rig.world.level().find_platform("deck") == first_platform);
    rig.world.start_platform({first_platform, Tick{100}});
    rig.world.start_platform({first_platform, Tick{300}, true});
    CHECK(rig.hold(idle, 100).height() == near(1));
    CHECK(rig.hold(idle, 30).height() == near(2.5));
    CHECK(rig.hold(idle, 170).height() == near(4));
    CHECK(rig.hold(idle, 100).height() == near(1));
    CHECK(rig.ticks_in_air == 0);
    detail::forget_runs_before(rig.world, rig.tick);
    CHECK(rig.world.platform_runs().size() == 1);
    CHECK(rig.hold(idle).height() == near(1));
}

TEST_CASE("a platform is as exact after a year as on the first day") {
    const Rig rig(shuttle({3, 0, 0}, 90));
    const Tick later = Tick{77} + TickCount{480} * 4'000'000;
    CHECK(length(rig.world.platform_pose(first_platform, later).position -
                 rig.world.platform_pose(first_platform, Tick{77}).position) < 1e-6);
}

} // namespace surefoot::testing
