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

TEST_CASE("a block that comes down on a body and goes up again leaves it out, and says so") {
    const float thickness = GENERATE(0.05F, 2.0F, 6.0F);
    const float lowest = GENERATE(1.0F, 0.0F, -0.5F, -3.0F);
    const float seconds = GENERATE(0.1F, 1.0F, 5.0F);
    CAPTURE(thickness, lowest, seconds);
    const Vec3 up{0, 4, 0};
    Rig rig(with_platform(Scene().floor(),
                          {{0, up}, {seconds, {0, lowest, 0}}, {2 * seconds, up}, {99, up}}, true,
                          {{-3, 0, -3}, {3, thickness, 3}}));
    rig.hold(idle, static_cast<int>(120 * seconds) + 90);
    // A block that has gone right under the floor comes back as a lift.
    const bool lifted = lowest + thickness < 0;
    CHECK(rig.height() == near(lifted ? 4 + thickness : 0));
    CHECK(rig.state.crushed_by == PlatformId::none);
    REQUIRE(rig.count(EventKind::crushed) == 1);
    CHECK(rig.last(EventKind::crushed).direction.y == near(-1));
    CHECK(rig.last(EventKind::crushed).amount == near((4 - lowest) / seconds, 0.01));
}

TEST_CASE("a body can walk out of a block that stays down, and not back in") {
    Rig rig(with_platform(Scene().floor(),
                          {{0, {0, 3, 0}}, {1, {0, -0.5F, 0}}, {99, {0, -0.5F, 0}}}, true,
                          {{-3, 0, -3}, {3, 5, 3}}));
    CHECK(rig.hold(idle, 90).hold(ahead, 60).forward() > 9);
    CHECK(rig.hold(back, 120).forward() == near(3.4));
}

TEST_CASE("a rider that a press crushes stays on its deck") {
    const Vec3 up{0, 23, 0};
    Rig rig(with_platform(shuttle({0.2F, 0, 0}), {{0, up}, {1, {0, 20, 0}}, {2, up}, {99, up}},
                          true, {{-3, 0, -3}, {3, 3, 3}}),
            {0, 20, 0});
    CHECK(length(place_on_platform(rig.hold(idle, 180))) < 1e-3);
    CHECK(rig.count(EventKind::crushed) == 1);
}

TEST_CASE("a thin wall pushes a body at any speed, on the ground and in the air") {
    const float speed = GENERATE(5.0F, 20.0F, 45.0F, 95.0F);
    const int tick_rate = GENERATE(20, 60, 128);
    const Hands hands = GENERATE(Hands{}, Hands{} + button::jump, Hands{-1});
    CAPTURE(speed, tick_rate, hands.buttons, hands.right);
    Rig rig(with_platform(Scene().floor(), {{0, {-1, 0, 0}}, {2, {2 * speed - 1, 0, 0}}}, true,
                          {{-0.2F, 0, -9}, {0, 9, 9}}),
            {}, {"tick_rate=" + std::to_string(tick_rate)});
    rig.hold(hands, tick_rate, [&] { REQUIRE(place_on_platform(rig).x > 0.399); });
    CHECK(place_on_platform(rig).x < 0.4 + 0.3 * speed);
    CHECK(rig.count(EventKind::crushed) == 0);
}

TEST_CASE("a fast wall pushes a body up stairs") {
    Rig rig(with_platform(Scene().floor().stairs(8, 0.3F, 0.4F), {{0, {0, 0, 1}}, {2, {0, 0, -59}}},
                          true, {{-9, 0, 0}, {9, 9, 0.2F}}));
    CHECK(rig.hold(idle, 60).forward() == near(29.4));
    CHECK(rig.height() == near(2.4));
}

TEST_CASE("an arm that turns fast pushes a body, and never passes through it") {
    const float quarter_turn = GENERATE(1.0F, 0.25F, 0.1F);
    const double reach = GENERATE(1.5, 4);
    CAPTURE(quarter_turn, reach);
    std::vector<Keyframe> turns;
    for (const float quarters : {0.0F, 1.0F, 2.0F, 3.0F, 4.0F}) {
        turns.push_back({quarters * quarter_turn, {}, rotation_about({0, 1, 0}, 90 * quarters)});
    }
    Rig rig(with_platform(Scene().floor(), turns, true, {{0, 0, -0.1F}, {5, 2, 0.1F}}),
            {reach, 0, -1});
    rig.hold(idle, 60, [&] {
        const Vec3 place = place_on_platform(rig);
        REQUIRE((place.z < -0.49 || length(place) > 5));
    });
    CHECK(length(rig.state.position - Position{reach, 0, -1}) > 1);
}

TEST_CASE("a running jump on a moving deck lands where it would on a still one") {
    const Vec3 velocity = GENERATE(Vec3{5, 0, 0}, Vec3{0, 0, -5}, Vec3{0, 0, 25}, Vec3{3, 12, 0});
    const std::string profile = GENERATE("shooter", "smooth", "third-person");
    CAPTURE(velocity.x, velocity.z, profile);
    const auto landing = [&](Vec3 deck) {
        const Vec3 start{0, 20, 0};
        Rig rig(with_platform({}, {{0, start}, {9, start + deck * 9}}, true,
                              {{-30, -1, -30}, {30, 0, 30}}),
                {0, 20, 0}, {}, profile);
        rig.hold(ahead, 30).hold(ahead + button::jump).hold({0.5F, 1}, 20);
        CHECK((rig.state.platform == first_platform) == (deck != Vec3{}));
        rig.land(ahead);
        return place_on_platform(rig);
    };
    CHECK(length(landing(velocity) - landing({})) < 2e-3);
}

TEST_CASE("a body that is blown off a deck keeps the deck's speed") {
    Rig rig(shuttle({8, 0, 0}), {0, 20, 0});
    Character::impulse(rig.hold(idle, 10).state, {0, 9, 0});
    rig.land();
    CHECK(length(place_on_platform(rig)) < 2e-3);
}

TEST_CASE("a jump in a platform's keyframes gives its rider no speed") {
    const float length_of_loop = GENERATE(0.2F, 1.0F, 9.0F);
    for (int wait = 57; wait < 62; ++wait) {
        CAPTURE(length_of_loop, wait);
        Rig rig(with_platform({}, {{0, {}}, {1, {length_of_loop, 0, 0}}}, true,
                              {{-30, -1, -30}, {30, 0, 30}}));
        rig.hold(idle, wait).hold(idle + button::jump, 5);
        CHECK(rig.speed() < length_of_loop + 0.01);
    }
}

TEST_CASE("a conveyor carries a body up to a wall, and a jump takes its speed along") {
    Scene scene = Scene().box({-9, 0, -20.5F}, {9, 3, -20});
    const MaterialId belt = add_material(scene.data, {1, {0, 0, -3}});
    add_box(scene.data.triangles, {{-2, -1, -30}, {2, 0, 2}}, Surface::plain, belt);
    Rig rig(scene);
    CHECK(rig.state.floor_material == belt);
    CHECK(rig.hold(idle, 60).forward() == near(3));
    CHECK(rig.hold(idle + button::jump).state.velocity.z == near(-3));
    CHECK(rig.hold(idle, 119).forward() == near(9));
    CHECK(rig.hold(idle, 600).forward() == near(19.6));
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
