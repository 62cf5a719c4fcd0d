#include "moves.hpp"

namespace surefoot::testing {
namespace {

constexpr float top_speed = 8.128F;

Approx within_half_a_percent(double value) { return Approx(value).epsilon(0.005); }

/// Forward, at the angle to the velocity at which a tick's push just fits under the speed limit.
Hands strafing(const Rig& rig, float speed, float push) {
    const float cosine = std::min((top_speed - push) / std::max(speed, 1e-3F), 1.0F);
    const float angle = atan2_degrees(std::sqrt(1 - cosine * cosine), cosine);
    return looking(ahead, yaw_of(rig.state.velocity) + angle);
}

} // namespace

TEST_CASE("a quake jump tops out at 1.157 m at every tick rate") {
    Rig rig(Scene().floor(), {}, {"tick_rate=" + std::to_string(GENERATE(30, 60, 125, 240))},
            "quake");
    rig.hold(idle + button::jump).land();
    CHECK(rig.highest == within_half_a_percent(1.157));
}

TEST_CASE("strafing in the air at 125 ticks adds 1.0528 to the squared speed on each tick") {
    Rig rig(Scene().floor(), {}, {"tick_rate=125"}, "quake");
    rig.hold(ahead, 125).hold(ahead + button::jump);
    const float before = rig.speed();
    for (int tick = 0; tick < 60; ++tick) {
        rig.hold(strafing(rig, rig.speed(), top_speed / 125));
    }
    CHECK(!rig.state.grounded);
    CHECK((rig.speed() * rig.speed() - before * before) / 60 == within_half_a_percent(1.0528));
}

TEST_CASE("circling on the ground at 125 ticks reaches 10.41 m/s") {
    Rig rig(Scene().floor(), {}, {"tick_rate=125"}, "quake");
    rig.hold(ahead, 125);
    CHECK(rig.speed() == near(top_speed));
    for (int tick = 0; tick < 500; ++tick) {
        rig.hold(strafing(rig, rig.speed() * (1 - 6.0F / 125), 10 * top_speed / 125));
    }
    CHECK(rig.speed() == within_half_a_percent(10.41));
}

TEST_CASE("quake friction takes a share of the speed, and below the stop speed a fixed amount") {
    Rig rig(Scene().floor(), {}, {}, "quake");
    rig.hold(ahead, 60).hold(idle);
    CHECK(rig.speed() == near(top_speed * 0.9));
    rig.state.velocity = {0, 0, -1};
    CHECK(rig.hold(idle).speed() == near(1 - 0.254));
    CHECK(rig.hold(idle, 3).speed() == 0);
}

TEST_CASE("an air speed cap limits what the air gives along the move, as in Source") {
    Rig rig(Scene().floor(), {0, 50, 0}, {"quake.air_speed_cap=0.762", "quake.air_accelerate=10"},
            "quake");
    CHECK(rig.hold(ahead, 30).speed() == near(0.762));
}

TEST_CASE("holding jump hops on with no speed lost to the ground") {
    Rig rig(Scene().floor(400), {}, {"jump.auto_repeat=true"}, GENERATE("quake", "shooter"));
    rig.hold(idle + button::jump);
    Character::impulse(rig.state, {0, 0, -20});
    rig.hold(idle + button::jump, 300);
    CHECK(rig.count(EventKind::jumped) >= 6);
    CHECK(rig.count(EventKind::jumped) == rig.count(EventKind::landed) + 1);
    CHECK(rig.speed() == near(20));
}

TEST_CASE("a surfer turns speed upward on a steep face, where others are stopped") {
    const float angle = GENERATE(50.0F, 60.0F, 70.0F);
    const bool surfs = GENERATE(true, false);
    Rig rig(Scene().floor().ribbon({{2, 0}, {22, 20 * tan_degrees(angle)}}), {0, 3, 0},
            {surfs ? "air.surf=true" : "air.surf=false", "air.gravity=0"}, "quake");
    rig.state.velocity = {0, 0, -20};
    rig.hold(idle, 30);
    const auto [sin, cos] = sin_cos(angle);
    CHECK(rig.state.velocity.y == near(surfs ? 20 * cos * sin : 0, 0.01));
    CHECK(rig.speed() == near(surfs ? 20 * cos * cos : 0, 0.01));
}

TEST_CASE("a surfer who leans into a ramp rides along it without losing speed or landing") {
    Rig rig(Scene().quad({0, 0, 5}, {0, 0, -300}, {-20, 30, -300}, {-20, 30, 5}), {-9, 15, 0},
            {"quake.air_accelerate=10", "quake.air_speed_cap=0.762"}, "quake");
    rig.state.velocity = {0, 0, -20};
    rig.hold({-1, 0}, 600);
    CHECK(rig.ticks_in_air == 600);
    CHECK(rig.state.velocity.z == near(-20, 0.01));
    CHECK(rig.height() > 10);
}

} // namespace surefoot::testing
