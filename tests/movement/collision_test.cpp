#include "rig.hpp"

namespace surefoot::testing {
namespace {

const std::vector<Vec3> near_and_far{{}, {5000, 0, 5000}, {-9990, 300, 9990}};

/// A floor with a wall on its right, 40 m long, in cubes of one size.
Scene tiled_corridor(float size) {
    Scene scene;
    for (int tile = 0; static_cast<float>(tile) * size < 40; ++tile) {
        const float z = 2 - static_cast<float>(tile) * size;
        for (const float x : {0.5F - 2 * size, 0.5F - size}) {
            scene.box({x, -size, z - size}, {x + size, 0, z});
        }
        for (int row = 0; static_cast<float>(row) * size < 2; ++row) {
            const float y = static_cast<float>(row) * size;
            scene.box({0.5F, y, z - size}, {0.5F + size, y + size, z});
        }
    }
    return scene;
}

/// Two walls that meet 10 m ahead, on a floor 2 km across.
Scene corner(float degrees) {
    const Vec3 tip{0, 0, -10};
    const Vec3 up{0, 4, 0};
    Scene scene = Scene().floor(1000);
    for (const float side : {-1.0F, 1.0F}) {
        const Vec3 end = tip + direction(180 + side * degrees / 2) * 30;
        scene.quad(tip, end, end + up, tip + up);
    }
    return scene;
}

} // namespace

TEST_CASE("running along a wall of cubes goes as far as along one slab, with no bump") {
    const float angle = GENERATE(5.0F, 20.0F, 45.0F, 70.0F);
    const float size = GENERATE(1.0F, 0.5F);
    const Vec3 offset = GENERATE(from_range(near_and_far));
    CAPTURE(angle, size, offset.x);
    Rig slab(tiled_corridor(64));
    Rig tiles(tiled_corridor(size).moved(offset), Position{} + offset);
    slab.hold({0, 1, -angle}, 180);
    tiles.hold({0, 1, -angle}, 180, [&] { REQUIRE(tiles.height() == near(offset.y, 2e-4)); });
    CHECK(tiles.forward() + offset.z == near(slab.forward(), 2e-3));
    CHECK(tiles.ticks_in_air == 0);
    const Position rest = tiles.hold(idle, 30).state.position;
    CHECK(tiles.hold(idle, 120).state.position == rest);
}

TEST_CASE("a body pushed into a corner settles, stays inside and can back out") {
    const float angle = GENERATE(8.0F, 15.0F, 30.0F, 90.0F, 120.0F, 170.0F);
    const Vec3 offset = GENERATE(from_range(near_and_far));
    const float yaw = GENERATE(0.0F, 3.0F);
    CAPTURE(angle, offset.x, yaw);
    Rig rig(corner(angle).moved(offset), Position{} + offset);
    rig.hold({0, 1, yaw}, 240).hold({0, 1, yaw}, 60, [&] { REQUIRE(length(rig.moved) < 1e-4); });
    const double settled = rig.forward();
    CHECK(settled + offset.z == near(10 - 0.4 / sin_cos(angle / 2).sin, angle < 10 ? 4e-3 : 2e-3));
    CHECK(rig.ticks_in_air == 0);
    CHECK(rig.hold(back, 30).forward() < settled - 4);
}

TEST_CASE("a body stands still for a minute on a walkable slope, and slides off a steeper one") {
    const float angle = GENERATE(5.0F, 30.0F, 44.0F, 45.0F, 46.0F, 60.0F);
    const Vec3 offset = GENERATE(from_range(near_and_far));
    CAPTURE(angle, offset.x);
    const float rise = 1000 * tan_degrees(angle);
    Rig rig(Scene().ribbon({{-1000, -rise}, {1000, rise}}).moved(offset),
            Position{0, 0.5, 0} + offset);
    const Position start = rig.hold(idle, 30).state.position;
    if (angle <= 45) {
        CHECK(length(rig.hold(idle, 3600).state.position - start) < 1e-3);
        CHECK(rig.state.grounded);
    } else {
        CHECK(rig.hold(idle, 120).height() < start.y - 5);
        CHECK(rig.ticks_in_air == 150);
    }
}

TEST_CASE("walking stays grounded over a ramp's crest, both ways") {
    const float run = 2 / tan_degrees(GENERATE(15.0F, 30.0F, 44.0F));
    const float top = GENERATE(0.0F, 3.0F);
    const double speed = GENERATE(0.5, 7, 14, 30);
    CAPTURE(run, top, speed);
    Rig rig(
        Scene().floor().ribbon({{2, 0}, {2 + run, 2}, {2 + run + top, 2}, {2 + 2 * run + top, 0}}),
        {}, {key("walk.speed", speed)});
    rig.hold_until(ahead, [&] { return rig.forward() > 4 + 2 * run + top; });
    rig.hold_until(back, [&] { return rig.forward() < 0; });
    CHECK(rig.ticks_in_air == 0);
    CHECK(rig.highest == near(2, 0.25));
    CHECK(rig.count(EventKind::stepped_up) == 0);
}

TEST_CASE("nothing gains more height from a steep face than a jump gives") {
    const float angle = GENERATE(46.0F, 50.0F, 70.0F, 85.0F);
    const float yaw = GENERATE(0.0F, 40.0F);
    CAPTURE(angle, yaw);
    Rig rig(Scene().floor().ribbon({{3, 0}, {3 + 20 / tan_degrees(angle), 20}}), {},
            {"wall_jump.max_count=0"});
    const Hands at_it{0, 1, yaw};
    rig.hold(at_it, 60).hold(at_it + button::dash, 20);
    CHECK(rig.highest == near(0));
    CHECK(rig.ticks_in_air == 0);
    for (int press = 0; press < 25; ++press) {
        rig.hold(at_it + button::jump, 3).hold(at_it + (press % 3 == 0 ? button::dash : 0), 4);
    }
    CHECK(rig.highest <= Rig(Scene().floor()).hold(idle + button::jump, 60).highest + 1e-3);
}

TEST_CASE("stairs are climbed and descended on the ground, at any speed and angle") {
    const auto [rise, tread] =
        GENERATE(std::pair(0.18F, 0.28F), std::pair(0.1F, 0.15F), std::pair(0.3F, 0.35F),
                 std::pair(0.34F, 1.0F), std::pair(0.25F, 0.25F));
    const double speed = GENERATE(0.3, 2, 7, 20);
    const float yaw = GENERATE(0.0F, 70.0F, -20.0F);
    CAPTURE(rise, tread, speed, yaw);
    // A wall on the right, which the last yaw presses into.
    Rig rig(Scene().floor().stairs(6, rise, tread).box({0.5F, 0, -50}, {1, 9, 50}), {0, 0, -1.4},
            {key("walk.speed", speed)});
    const float top = 2.5F + 5 * tread;
    rig.hold_until({0, 1, yaw}, [&] { return rig.forward() > top; });
    CHECK(rig.height() == near(6 * rise));
    CHECK(rig.ticks_in_air == 0);
    rig.hold_until({0, 1, 180 - yaw}, [&] { return rig.forward() < 1.4; });
    CHECK(rig.height() == near(0));
    CHECK(rig.ticks_in_air == 0);
}

TEST_CASE("a ledge just under the step height passes, and one just over it blocks") {
    const float limit = GENERATE(0.35F, 0.15F, 0.6F);
    const float over = GENERATE(-0.01F, 0.02F);
    const double speed = GENERATE(0.3, 7, 20);
    const float yaw = GENERATE(0.0F, 70.0F);
    CAPTURE(limit, over, speed, yaw);
    Rig rig(Scene().floor().stairs(1, limit + over, 1), {0, 0, -1.5},
            {key("walk.speed", speed), key("body.step_height", limit)});
    rig.hold({0, 1, yaw}, static_cast<int>(300 / speed));
    CHECK(rig.height() == near(over < 0 ? limit + over : 0));
    CHECK(rig.ticks_in_air == 0);
    REQUIRE(rig.count(EventKind::stepped_up) == (over < 0 ? 1 : 0));
    if (over < 0) {
        CHECK(rig.last(EventKind::stepped_up).amount == near(limit + over, 0.01));
    }
}

TEST_CASE("the picture eases over a stair's rise, but not over a slope's") {
    const auto eased = [](const Scene& scene) {
        Rig rig(scene);
        float sum = 0;
        rig.hold(ahead, 40, [&] { sum += rig.eased.y; });
        return sum;
    };
    CHECK(eased(Scene().floor().stairs(4, 0.2F, 0.3F)) == near(0.8, 0.01));
    CHECK(eased(Scene().floor().ribbon({{2, 0}, {22, 10}})) == near(0, 0.1));
}

TEST_CASE("walking follows a drop within the step height, and falls off a higher one") {
    const float drop = GENERATE(0.34F, 0.6F);
    Rig rig(Scene().floor().stairs(1, drop, 1), {0, drop, -3},
            {key("walk.speed", GENERATE(1, 10))});
    rig.hold(back, 150);
    CHECK(rig.height() == near(0));
    CHECK((rig.ticks_in_air == 0) == (drop < 0.35F));
}

TEST_CASE("a jump up a slope never snaps back to it") {
    Rig rig(Scene().ribbon({{-50, -10}, {50, 10}}), {0, 0.1, 0});
    rig.land();
    rig.hold(ahead, 20).hold(ahead + button::jump, 20, [&] { REQUIRE(!rig.state.grounded); });
}

TEST_CASE("a dash into a narrowing gap stops, is not squeezed in, and can leave") {
    const float run = GENERATE(2.0F, 6.0F, 30.0F);
    const double speed = GENERATE(30, 200);
    CAPTURE(run, speed);
    Rig rig(Scene().floor().ribbon({{1, 2.5F}, {1 + run, 0.5F}}), {}, {key("dash.speed", speed)});
    rig.hold(ahead + button::dash, 120);
    CHECK(length(rig.moved) < 1e-4);
    CHECK(rig.height() == near(0));
    const double stopped = rig.forward();
    CHECK(stopped == near(1 + (1.1 * run - 0.4 * std::hypot(run, 2)) / 2, 0.01));
    CHECK(rig.hold(back, 30).forward() < stopped - 4);
}

TEST_CASE("a body born inside a floor is on top of it within three ticks") {
    const double depth = GENERATE(0, 0.001, 0.2, 0.39, 0.6);
    const bool thick = GENERATE(false, true);
    CAPTURE(depth, thick);
    Rig rig(thick ? Scene().box({-9, -3, -9}, {9, 0, 9}) : Scene().floor(), {0.3, -depth, 0.1});
    CHECK(length(rig.hold(idle, 3).state.position - Position{0.3, 0, 0.1}) < 1e-3);
    CHECK(rig.state.grounded);
    CHECK(rig.state.velocity == Vec3{});
}

TEST_CASE("no dash or slam crosses a sheet, its edges or its corners") {
    const double speed = GENERATE(50, 200, 500);
    const double aside = GENERATE(0, 0.9, 0.99, 1, 1.2);
    const bool at_corner = GENERATE(false, true);
    CAPTURE(speed, aside, at_corner);
    const std::vector keys{key("dash.speed", speed), key("slam.speed", speed),
                           key("dash.gravity_scale", 0)};
    const double second = at_corner ? aside : 0;
    const auto inside = [](double a, double b) { return std::abs(a) < 1 && std::abs(b) < 1; };

    Rig slam(Scene().quad({-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}), {aside, 5.3, second},
             keys);
    slam.hold(idle + button::slam, speed > 100 ? 4 : 10);
    CHECK((slam.height() > -0.4 || !inside(slam.state.position.x, slam.state.position.z)));
    CHECK((aside > 1 || slam.height() == near(0)));

    Rig dash(Scene().quad({-1, -1, -5}, {1, -1, -5}, {1, 1, -5}, {-1, 1, -5}),
             {aside, second - 0.9, 0}, keys);
    dash.hold(idle + button::dash, 9);
    CHECK((dash.forward() < 5 || !inside(dash.state.position.x, dash.height() + 0.9)));
    CHECK((aside > 1 || dash.forward() == near(4.6)));
}

TEST_CASE("a body that comes to rest between steep faces is grounded and can jump") {
    const float rise = 5 * tan_degrees(GENERATE(50.0F, 65.0F, 80.0F));
    Rig rig(Scene().ribbon({{-5, rise}, {0, 0}, {5, rise}}), {0, 6, 0.3});
    rig.hold(idle, 180).hold(idle, 30, [&] { REQUIRE(rig.state.grounded); });
    CHECK(length(rig.moved) < 1e-4);
    const double rest = rig.height();
    CHECK(rig.hold(idle + button::jump, 20).height() > rest + 1.5);
}

} // namespace surefoot::testing
