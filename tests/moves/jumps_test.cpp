#include "moves.hpp"

namespace surefoot::testing {
namespace {

Rig& tap_jump(Rig& rig, Hands hands = idle) { return rig.hold(hands + button::jump).hold(hands); }

} // namespace

TEST_CASE("air jumps are counted between landings, and other players see each") {
    const int count = GENERATE(0, 1, 3);
    Rig rig(Scene().floor(), {}, {"jump.air_count=" + std::to_string(count), "jump.air_speed=7"});
    for (int flight = 1; flight <= 2; ++flight) {
        tap_jump(rig).hold(idle, 15);
        for (int press = 0; press < 5; ++press) {
            rig.hold(idle + button::jump);
            CHECK((rig.state.velocity.y == 7) == (press < count));
            CHECK((rig.state.stance == CharacterStance::air_jumping) == (count > 0));
            rig.hold(idle);
        }
        rig.land();
        CHECK(rig.state.stance == CharacterStance::plain);
        CHECK(rig.count(EventKind::air_jumped) == count * flight);
    }
}

TEST_CASE("a press in the air is a coyote jump first, then a wall jump, then an air jump") {
    Rig rig(Scene().box({-5, -50, -2}, {5, 0, 5}).box({0.5F, -50, -50}, {1, 50, 5}), {},
            {"jump.air_count=1", "wall_jump.max_count=1", "wall_jump.push_speed=0"});
    rig.hold_until(ahead, [&] { return !rig.state.grounded; });
    rig.events.clear();
    for (int press = 0; press < 4; ++press) {
        tap_jump(rig, ahead);
    }
    REQUIRE(rig.events.size() == 3);
    CHECK(rig.events[0].kind == EventKind::jumped);
    CHECK(rig.events[1].kind == EventKind::wall_jumped);
    CHECK(rig.events[2].kind == EventKind::air_jumped);
}

TEST_CASE("letting go of jump on the way up cuts the rise once") {
    Rig rig(Scene().floor(), {}, {"jump.release_scale=0.5"});
    rig.hold(idle + button::jump, 6).hold(idle);
    CHECK(rig.state.velocity.y == near((10 - 6 * 0.4) / 2));
    tap_jump(rig);
    CHECK(rig.state.velocity.y == near(3.8 - 2 * 0.4));
    CHECK(rig.count(EventKind::jump_cut) == 1);
}

TEST_CASE("letting go of jump cuts neither a fall nor a knockback") {
    Rig rig(Scene().floor(), {}, {"jump.release_scale=0.5"});
    rig.hold(idle + button::jump, 30).land();
    rig.hold(idle + button::jump);
    Character::impulse(rig.state, {0, 5, 0});
    rig.hold(idle, 5);
    CHECK(rig.count(EventKind::jumped) == 2);
    CHECK(rig.count(EventKind::jump_cut) == 0);
}

TEST_CASE("heavier gravity on the way down leaves the rise alone and shortens the fall") {
    Rig rig(Scene().floor(), {}, {"air.fall_gravity_scale=4", "air.exact_arc=true"});
    const int up = rig.hold(idle + button::jump).hold_until(idle, [&] {
        return rig.state.velocity.y <= 1e-3F;
    });
    CHECK(up + 1 == 25);
    CHECK(rig.highest == near(100.0 / 48));
    CHECK(rig.land() == 13);
}

TEST_CASE("with the exact arc, a jump, a throw and a fall follow the parabola at any tick rate") {
    const int rate = GENERATE(10, 30, 60, 240);
    const int how = GENERATE(0, 1, 2);
    Rig rig(Scene().floor(), {0, how == 0 ? 0.0 : 20.0, 0},
            {"air.exact_arc=true", "tick_rate=" + std::to_string(rate)});
    const double start = rig.height();
    Character::impulse(rig.state, {0, how == 1 ? 10.0F : 0.0F, 0});
    rig.hold(idle + button::jump, rate / 2);
    CHECK(rig.height() - start == near((how == 2 ? 0 : 5) - 3));
}

} // namespace surefoot::testing
