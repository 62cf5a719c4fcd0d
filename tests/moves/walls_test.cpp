#include "moves.hpp"

namespace surefoot::testing {
namespace {

const std::vector<std::string> wall_runner{"wall_run.duration=1", "wall_run.gravity_scale=0.25"};
const std::vector<std::string> mantler{"mantle.height=1.5", "mantle.duration=0.4", "jump.speed=5"};

Scene wall_beside(float side, float length = 100, Surface surface = Surface::plain) {
    return Scene().floor().box({side * 1.0F - 0.5F, 0, -length}, {side * 1.0F + 0.5F, 30, 5},
                               surface);
}

/// A round wall that touches x = 0.45 at the origin. A negative radius bends it toward the body.
Scene round_wall(float radius, int faces) {
    const auto corner = [&](int index, float height) {
        const auto [sin, cos] =
            sin_cos(360 * (static_cast<float>(index) - 0.5F) / static_cast<float>(faces));
        const float reach = radius / sin_cos(180 / static_cast<float>(faces)).cos;
        return Vec3{0.45F + radius - reach * cos, height, -std::abs(reach) * sin};
    };
    Scene scene = Scene().floor();
    for (int face = 0; face < faces; ++face) {
        scene.quad(corner(face, 0), corner(face + 1, 0), corner(face + 1, 40), corner(face, 40));
    }
    return scene;
}

Scene block_ahead(float height, float depth = 10) {
    return Scene().floor().box({-20, 0, -1 - depth}, {20, height, -1});
}

void run_and_jump(Rig& rig) { rig.hold(ahead, 15).hold(ahead + button::jump).hold(ahead); }

} // namespace

TEST_CASE("a jump beside a wall runs along it under light gravity, for the duration") {
    const float side = GENERATE(-1.0F, 1.0F);
    Rig rig(wall_beside(side), {}, wall_runner);
    run_and_jump(rig);
    CHECK(rig.state.stance ==
          (side < 0 ? CharacterStance::wall_running_left : CharacterStance::wall_running_right));
    CHECK(rig.last(EventKind::wall_run_began).direction == Vec3{-side, 0, 0});
    const float upward = rig.state.velocity.y;
    rig.hold(ahead, 30);
    CHECK(rig.state.velocity.y == near(upward - 3));
    CHECK(rig.speed() == near(10));
    CHECK(rig.state.position.x == near(side * 0.1));
    CHECK(hold_for(rig, ahead, EventKind::wall_run_ended) == 30);
    CHECK(rig.highest == near(100.0 / 48, 0.15));
}

TEST_CASE("a runner is drawn to a wall within the wall jump's reach, and not to one beyond") {
    const double apart = GENERATE(0.85, 0.95);
    Rig rig(wall_beside(1), {0.5 - apart, 0, 0}, {}, "parkour");
    run_and_jump(rig);
    CHECK(rig.hold(ahead, 20).state.position.x == near(apart < 0.9 ? 0.1 : 0.5 - apart));
}

TEST_CASE("a wall run needs speed, forward, and a wall that allows wall jumps") {
    const auto [hands, surface] =
        GENERATE(table<Hands, Surface>({{Hands{0, 0.4F}, Surface::plain},
                                        {looking(back, 180), Surface::plain},
                                        {ahead, Surface::no_wall_jump}}));
    Rig rig(wall_beside(1, 100, surface), {}, wall_runner);
    rig.hold(hands, 15).hold(hands + button::jump).hold(hands, 3);
    CHECK(rig.count(EventKind::wall_run_began) == 0);
}

TEST_CASE("the same wall needs a landing first, and the one across does not") {
    Rig rig(wall_beside(1).box({-4, 0, -100}, {-3, 30, -40}), {0, 12, 0}, wall_runner);
    rig.state.velocity = {0, 0, -10};
    hold_for(rig, ahead, EventKind::wall_run_ended);
    rig.land(looking(ahead, -10));
    CHECK(rig.count(EventKind::wall_run_began) == 1);

    rig.hold_until(ahead, [&] { return rig.forward() > 40; });
    run_and_jump(rig);
    CHECK(rig.count(EventKind::wall_run_began) == 2);
    rig.hold(ahead, 10).hold(ahead + button::jump);
    CHECK(rig.count(EventKind::wall_jumped) == 1);
    CHECK(rig.state.velocity.z == near(-10));
    hold_for(rig, looking(ahead, 30), EventKind::wall_run_began);
    CHECK(rig.count(EventKind::landed) == 1);
    CHECK(rig.state.stance == CharacterStance::wall_running_left);
}

TEST_CASE("a wall run follows a round wall, inside and outside, and keeps its speed") {
    const float radius = GENERATE(-12.0F, -4.0F, 3.0F, 12.0F);
    const int faces = GENERATE(16, 64);
    const int rate = GENERATE(30, 60, 128);
    CAPTURE(radius, faces, rate);
    Rig rig(round_wall(radius, faces), {0, 30, 0},
            {"wall_run.duration=2", "wall_run.gravity_scale=0", key("tick_rate", rate)});
    rig.state.velocity = {0, 0, -10};
    double travelled = 0;
    for (int tick = 0; tick < 2 * rate; ++tick) {
        travelled += length(rig.hold(looking(ahead, yaw_of(rig.state.velocity))).moved);
    }
    CHECK(rig.count(EventKind::wall_run_ended) == 0);
    CHECK(travelled == near(20, 0.7));
    while (!rig.state.grounded) {
        rig.hold(looking(ahead, yaw_of(rig.state.velocity)));
    }
    CHECK(rig.count(EventKind::wall_run_began) == 1);
}

TEST_CASE("at the end of a wall a runner flies straight on, and at a wall ahead it stops") {
    const bool blocked = GENERATE(false, true);
    Scene scene = wall_beside(1, 6 + 0.02F * static_cast<float>(GENERATE(range(0, 8))));
    Rig rig(blocked ? scene.box({-5, 0, -7}, {5, 30, -6}) : scene, {}, wall_runner);
    run_and_jump(rig);
    CHECK(hold_for(rig, ahead, EventKind::wall_run_ended) < 30);
    CHECK(rig.state.velocity.x == near(0, 0.01));
    CHECK(rig.state.velocity.z == near(blocked ? 0 : -10, 0.01));
}

TEST_CASE("a knockback, a dash or letting go of forward ends a wall run") {
    Rig rig(wall_beside(1), {}, wall_runner);
    run_and_jump(rig);
    const int how = GENERATE(0, 1, 2);
    if (how == 0) {
        Character::impulse(rig.state, {-6, 0, 0});
    }
    rig.hold(how == 0 ? ahead : (how == 1 ? ahead + button::dash : idle));
    CHECK(rig.count(EventKind::wall_run_ended) == 1);
    CHECK(rig.speed() > (how == 1 ? 29 : 9.9));
}

TEST_CASE("a jump into a ledge within reach climbs it in the duration") {
    const float height = GENERATE(0.7F, 1.2F, 1.95F);
    const float depth = GENERATE(0.45F, 10.0F);
    const float yaw = GENERATE(0.0F, 40.0F);
    const int rate = GENERATE(20, 60, 240);
    const float radius = GENERATE(0.2F, 0.4F);
    CAPTURE(height, depth, yaw, rate, radius);
    auto keys = mantler;
    keys.insert(keys.end(),
                {key("tick_rate", rate), key("body.radius", radius), "air.exact_arc=true"});
    Rig rig(block_ahead(height, depth), {}, keys);
    const Hands hands = looking(ahead, yaw);
    rig.hold(hands, rate / 2).hold(hands + button::jump);
    hold_for(rig, hands, EventKind::mantled);
    CHECK(rig.state.stance == CharacterStance::mantling);
    CHECK(rig.last(EventKind::mantled).direction == Vec3{0, 0, 1});
    CHECK(rig.land(idle) + 1 == rate * 2 / 5);
    rig.hold(idle);
    CHECK(rig.height() == near(height));
    CHECK(rig.state.stance == CharacterStance::plain);
}

TEST_CASE("however quick a mantle is, the body leaves it no faster than it walks") {
    const float yaw = GENERATE(0.0F, 7.0F, 23.0F, 41.0F);
    Rig rig(block_ahead(1.37F), {},
            {"mantle.height=1.5", key("mantle.duration", GENERATE(0.0, 0.05, 0.1))});
    rig.hold(looking(ahead, yaw), 30).hold(looking(ahead + button::jump, yaw));
    hold_for(rig, looking(ahead, yaw), EventKind::mantled);
    rig.hold_until(idle, [&] { return rig.state.stance == CharacterStance::plain; });
    CHECK(rig.speed() <= 10);
    rig.land();
    CHECK(rig.height() == near(1.37));
}

TEST_CASE("a ledge that is too high, has no room on top or is not pressed into is not climbed") {
    const int why = GENERATE(0, 1, 2, 3);
    Scene scene = block_ahead(why == 0 ? 2.2F : 1.5F);
    if (why == 1) {
        scene.box({-20, 3, -11}, {20, 4, -1});
    } else if (why == 2) {
        scene.box({-20, 1.5F, -11}, {20, 9, -1});
    }
    Rig rig(scene, {}, mantler);
    const Hands hands = why == 3 ? idle : ahead;
    rig.hold(ahead, 30).hold(hands + button::jump).land(hands);
    CHECK(rig.count(EventKind::mantled) == 0);
    CHECK(rig.height() == near(0));
}

TEST_CASE("a mantle takes a fence, a bevelled edge and a roof that slopes") {
    Scene scene = GENERATE(block_ahead(1.5F, 0.05F),
                           Scene().floor().ribbon({{1, 0}, {1, 1.3F}, {1.1F, 1.5F}, {9, 1.5F}}),
                           Scene().floor().ribbon({{1, 0}, {1, 1.3F}, {9, 6}}));
    Rig rig(scene, {}, mantler);
    rig.hold(ahead, 30).hold(ahead + button::jump).hold(ahead, 60);
    CHECK(rig.count(EventKind::mantled) == 1);
    CHECK(rig.forward() > 3);
}

TEST_CASE("jumping up stairs is no mantle and no wall run") {
    const float yaw = GENERATE(0.0F, 30.0F, 70.0F);
    Rig rig(Scene().floor().stairs(40, GENERATE(0.18F, 0.3F), 0.3F), {}, {}, "parkour");
    for (int jump = 0; jump < 6; ++jump) {
        rig.hold(looking(ahead, yaw), 7).hold(looking(ahead + button::jump, yaw), 9);
        rig.land(looking(ahead, yaw));
    }
    CHECK(rig.height() > 1);
    CHECK(rig.count(EventKind::mantled) == 0);
    CHECK(rig.count(EventKind::wall_run_began) == 0);
}

} // namespace surefoot::testing
