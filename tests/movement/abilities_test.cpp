#include "rig.hpp"

namespace surefoot::testing {
namespace {

Scene ledge() { return Scene().box({-5, -50, -2}, {5, 0, 5}); }

Scene tall_wall(Surface surface = Surface::plain) {
    return Scene().floor().box({-50, 0, -2}, {50, 100, -1}, surface);
}

void mash_jump(Rig& rig, Hands hands, int times) {
    for (int press = 0; press < times; ++press) {
        rig.hold(hands + button::jump).hold(hands);
    }
}

} // namespace

TEST_CASE("a jump sets the vertical speed, keeps the horizontal, and lands as fast as it left") {
    Rig rig(Scene().floor());
    rig.hold(ahead, 20).hold(ahead + button::jump);
    CHECK(rig.state.velocity == Vec3{0, 10, -10});
    CHECK(!rig.state.grounded);
    rig.land();
    CHECK(rig.highest == near(100.0 / 48, 0.1));
    CHECK(rig.last(EventKind::landed).amount == near(10, 0.45));
    CHECK(rig.state.velocity.y == 0);
}

TEST_CASE("holding a button never repeats its action") {
    Rig rig(Scene().floor());
    rig.hold(idle + button::jump + button::dash, 300);
    CHECK(rig.count(EventKind::jumped) == 1);
    CHECK(rig.count(EventKind::dashed) == 1);
}

TEST_CASE("a jump six ticks past the ledge works, and at seven it does not") {
    const int late = GENERATE(1, 6, 7);
    Rig rig(ledge(), {}, {"wall_jump.max_count=0"});
    rig.hold_until(ahead, [&] { return !rig.state.grounded; });
    rig.hold(ahead, late - 1).hold(ahead + button::jump);
    CHECK(rig.count(EventKind::jumped) == (late <= 6 ? 1 : 0));
}

TEST_CASE("a jump leaves no coyote time for a second one") {
    Rig rig(Scene().floor(), {}, {"jump.cooldown=0"});
    mash_jump(rig, idle, 5);
    CHECK(rig.count(EventKind::jumped) == 1);
}

TEST_CASE("a press waits six ticks for a landing, and not seven") {
    const int early = GENERATE(1, 6, 7);
    const int fall = Rig(Scene().floor(), {0, 3, 0}).land();
    Rig rig(Scene().floor(), {0, 3, 0});
    rig.hold(idle, fall - early).hold(idle + button::jump).hold(idle, 10);
    CHECK(rig.count(EventKind::jumped) == (early <= 6 ? 1 : 0));
}

TEST_CASE("a ceiling stops a jump, and the next one waits for the cooldown") {
    const int gap = GENERATE(11, 12);
    Rig rig(Scene().floor().box({-5, 1.85F, -5}, {5, 2, 5}));
    CHECK(rig.hold(idle + button::jump).state.velocity.y == near(0));
    rig.hold(idle, gap - 1).hold(idle + button::jump);
    CHECK(rig.count(EventKind::jumped) == (gap == 12 ? 2 : 1));
}

TEST_CASE("a wall jump trades the speed into the wall for a push away from it") {
    Rig rig(tall_wall(), {0, 20, -0.45});
    rig.state.velocity = {3, -5, -2};
    rig.hold(idle + button::jump);
    CHECK(length(rig.state.velocity - Vec3{3, 10, 8}) < 1e-3);
    CHECK(length(rig.last(EventKind::wall_jumped).direction - Vec3{0, 0, 1}) < 1e-5);
}

TEST_CASE("a wall jump needs a wall within reach of the axis") {
    const auto jumps = [](const Scene& scene, Position at) {
        return Rig(scene, at).hold(idle + button::jump).count(EventKind::wall_jumped);
    };
    CHECK(jumps(tall_wall(), {0, 20, -0.41}) == 1);
    CHECK(jumps(tall_wall(), {0, 20, -0.39}) == 0);
    CHECK(jumps(tall_wall(Surface::no_wall_jump), {0, 20, -0.5}) == 0);
    CHECK(jumps(Scene().floor(), {0, 0.1, 0}) == 0);
    CHECK(jumps(Scene().floor().box({-5, 5, -5}, {5, 6, 5}), {0, 3.1, 0}) == 0);
}

TEST_CASE("mashing jump beside a tall wall gives exactly the wall jumps allowed") {
    const int allowed = GENERATE(0, 1, 3);
    Rig rig(tall_wall(), {0, 60, -0.55},
            {"wall_jump.max_count=" + std::to_string(allowed), "wall_jump.push_speed=1"});
    mash_jump(rig, ahead, 50);
    CHECK(rig.count(EventKind::wall_jumped) == allowed);
    CHECK(rig.count(EventKind::jumped) == 0);
    rig.land(ahead);
    CHECK(rig.state.wall_jumps == 0);
}

TEST_CASE("a dash goes along the move, or the facing, and cannot be steered while it lasts") {
    CHECK(Rig(Scene().floor()).hold({0, 0, 90, button::dash}).state.velocity == Vec3{-30, 0, 0});

    Rig rig(Scene().floor());
    rig.hold({0.5F, 0, 0, button::dash}).hold(ahead, 8);
    CHECK(rig.state.velocity == Vec3{30, 0, 0});
    CHECK(rig.state.position.x == near(30 * 0.15));
    CHECK(rig.hold(ahead).state.velocity.z < 0);
}

TEST_CASE("a dash's cooldown counts from the press") {
    const int gap = GENERATE(35, 36);
    Rig rig(Scene().floor());
    rig.hold(idle + button::dash).hold(idle, gap - 1).hold(idle + button::dash);
    CHECK(rig.count(EventKind::dashed) == (gap == 36 ? 2 : 1));
}

TEST_CASE("a dash in the air is level only with its gravity off") {
    const double scale = GENERATE(0, 1);
    Rig rig(Scene().floor(), {0, 50, 0}, {key("dash.gravity_scale", scale)});
    rig.hold(idle, 20).hold(idle + button::dash, 9);
    CHECK(rig.state.velocity.y == near(-scale * 24 * 8 / 60));
}

TEST_CASE("a slam ends a dash and goes straight down, but only from the air") {
    Rig rig(Scene().floor(), {0, 20, 0});
    rig.hold(ahead + button::dash).hold(idle + button::slam);
    CHECK(rig.state.velocity == Vec3{0, -50, 0});
    CHECK(rig.state.dash_ticks == 0);
    rig.land();
    CHECK(rig.last(EventKind::landed).amount > 50);
    CHECK(rig.hold(idle + button::slam).count(EventKind::slammed) == 1);
}

TEST_CASE("a slam onto a slope lands where it fell") {
    Rig rig(Scene().ribbon({{-50, -30}, {50, 30}}), {0, 10, 0});
    rig.hold(idle + button::slam).land();
    CHECK(rig.hold(idle, 30).forward() == near(0));
}

TEST_CASE("crouching shrinks the body with its feet in place, slows it, and forbids a jump") {
    Rig rig(Scene().floor());
    rig.hold(ahead + button::crouch, 20).hold(ahead + button::crouch + button::jump);
    CHECK(Character::shape(rig.state, rig.profile).height == 0.9F);
    CHECK(rig.highest == near(0));
    CHECK(rig.speed() == 5);
    CHECK(!rig.hold(idle).state.crouched);
    CHECK(rig.count(EventKind::crouched) == 1);
    CHECK(rig.count(EventKind::stood) == 1);
}

TEST_CASE("under a low roof a body stays crouched and cannot jump, and stands once clear") {
    const float roof = GENERATE(0.92F, 1.2F, 1.78F);
    Rig rig(Scene().floor().box({-5, roof, -8}, {5, 3, -2}));
    rig.hold_until(ahead + button::crouch, [&] { return rig.forward() > 4; });
    mash_jump(rig, idle, 20);
    CHECK(rig.state.crouched);
    CHECK(rig.count(EventKind::jumped) == 0);
    rig.hold_until(ahead, [&] { return !rig.state.crouched; });
    CHECK(rig.forward() == near(8.3, 0.3));
}

TEST_CASE("the built-in profiles have only their own abilities") {
    const std::string name = GENERATE("smooth", "tank", "third-person");
    Rig rig(tall_wall(), {0, 0, -0.55}, {}, name);
    mash_jump(rig, idle, 10);
    rig.hold(idle + button::dash + button::slam + button::crouch);
    CHECK(rig.count(EventKind::jumped) == (name == "tank" ? 0 : 1));
    CHECK(rig.count(EventKind::crouched) == (name == "tank" ? 0 : 1));
    CHECK(rig.events.size() == (name == "tank" ? 0 : 2));
}

TEST_CASE("a jump pad launches a body once, and its speed lasts through the flight") {
    Scene scene = Scene().floor();
    scene.data.jump_pads.push_back({{{-1, 0, -4}, {1, 0.3F, -2}}, {0, 15, -20}});
    Rig rig(scene);
    rig.hold_until(ahead, [&] { return !rig.state.grounded; });
    CHECK(rig.state.velocity == Vec3{0, 15, -20});
    CHECK(rig.hold(idle, 30).speed() == near(20));
    CHECK(rig.count(EventKind::launched) == 1);
}

} // namespace surefoot::testing
