#include "rig.hpp"

namespace surefoot::testing {

TEST_CASE("a body spawned on a floor is grounded at once, with its feet on it") {
    Rig rig(Scene().floor());
    CHECK(rig.state.grounded);
    rig.hold(idle, 100);
    CHECK(rig.height() == near(0, 1e-4));
    CHECK(rig.events.empty());
}

TEST_CASE("walking gains and loses speed in a straight line, and moves by the new velocity") {
    Rig rig(Scene().floor());
    CHECK(rig.hold(ahead).speed() == near(100.0 / 60));
    CHECK(rig.forward() == near(100.0 / 3600, 1e-6));
    CHECK(rig.hold(ahead, 5).speed() == near(10));
    CHECK(rig.hold(ahead, 60).speed() == 10);
    CHECK(rig.hold(idle).speed() == near(10 - 80.0 / 60));
    CHECK(rig.hold(idle, 7).speed() == 0);
}

TEST_CASE("a diagonal is no faster, and half a stick is half the speed") {
    CHECK(Rig(Scene().floor()).hold({1, 1}, 30).speed() == near(10));
    CHECK(Rig(Scene().floor()).hold({0, 0.5F}, 30).speed() == near(5));
}

TEST_CASE("straight keys at the four right-angled yaws move exactly along an axis") {
    const auto velocity = [](Hands hands) {
        return Rig(Scene().floor()).hold(hands, 30).state.velocity;
    };
    CHECK(velocity({0, 1, 0}) == Vec3{0, 0, -10});
    CHECK(velocity({0, 1, 90}) == Vec3{-10, 0, 0});
    CHECK(velocity({0, 1, 180}) == Vec3{0, 0, 10});
    CHECK(velocity({0, 1, 270}) == Vec3{10, 0, 0});
    CHECK(velocity({1, 0, 90}) == Vec3{0, 0, -10});
}

TEST_CASE("the air has no brakes, and input pushes by acceleration times control") {
    Rig rig(Scene().floor(), {0, 100, 0});
    CHECK(rig.hold(ahead, 6).speed() == near(3));
    CHECK(rig.hold(idle, 20).speed() == near(3));
    CHECK(rig.hold(ahead, 30).speed() == near(10));
}

TEST_CASE("speed above walking is cut in the air, unless momentum is kept") {
    const bool keeps = GENERATE(false, true);
    Rig rig(Scene().floor(), {0, 100, 0}, {keeps ? "air.keep_momentum=true" : "air.control=0.5"});
    rig.state.velocity = {0, 0, -25};
    CHECK(rig.hold(ahead, 10).speed() == near(keeps ? 25 : 10));
}

TEST_CASE("an impulse keeps its speed until the next landing") {
    Rig rig(Scene().floor());
    Character::impulse(rig.state, {0, 8, -25});
    CHECK(rig.hold(ahead, 20).speed() == near(25));
    rig.land(ahead);
    CHECK(!rig.state.keeps_momentum);
    CHECK(rig.hold(ahead + button::jump).hold(ahead).speed() == near(10));
}

TEST_CASE("a fall is no faster than the limit") {
    CHECK(Rig(Scene().floor(), {0, 1000, 0}).hold(idle, 240).state.velocity.y == -60);
}

TEST_CASE("the smooth model closes a share of the gap, on the ground and in the air") {
    Rig rig(Scene().floor(), {0, GENERATE(0.0, 100.0), 0}, {}, "smooth");
    const double reached = 10 * (1 - std::pow(0.97, 60));
    CHECK(rig.hold(ahead, 60).speed() == near(reached));
    CHECK(rig.hold(idle, 10).speed() == near(reached * std::pow(0.92, 10)));
}

TEST_CASE("the smooth model brakes on a reversal only if asked") {
    const bool brakes = GENERATE(false, true);
    Rig rig(Scene().floor(), {},
            {std::string("smooth.brake_on_reverse=") + (brakes ? "true" : "false")}, "smooth");
    rig.state.velocity = {0, 0, -10};
    CHECK(rig.hold(back).speed() == near(10 - 20 * (brakes ? 0.08 : 0.03)));
}

TEST_CASE("the tank follows its equations along the level's axes, whatever the view") {
    Rig rig(Scene().floor(), {}, {}, "tank");
    rig.hold({0, 1, 77});
    CHECK(rig.forward() == near((20 * 0.01 + 0.1) * 0.02 * 0.1 / 4.1, 1e-7));
    rig.hold({0, 1, 77}, 200);
    CHECK(rig.speed() == near(7 * 0.02 * 60 * 9 / 13));
    CHECK(rig.state.position.x == 0);
}

TEST_CASE("a tank stops as soon after a long drive as after a short one") {
    const auto ticks_to_stop = [](int driven) {
        Rig rig(Scene().floor(5000), {}, {}, "tank");
        return rig.hold(ahead, driven).hold_until(idle, [&] { return rig.speed() == 0; });
    };
    CHECK(ticks_to_stop(120) == ticks_to_stop(20'000));
}

TEST_CASE("a wall blocks one of a tank's directions and leaves the other free") {
    Rig walled(Scene().floor().box({-90, 0, -2}, {90, 3, -1}), {}, {}, "tank");
    Rig open(Scene().floor(), {}, {}, "tank");
    CHECK(walled.hold({1, 1}, 200).state.position.x ==
          near(open.hold({1, 1}, 200).state.position.x));
    CHECK(walled.forward() == near(0.6));
}

TEST_CASE("a profile feels the same at 30, 60 and 128 ticks a second") {
    const std::string name = GENERATE("shooter", "smooth", "tank", "third-person");
    const auto play = [&](int rate) {
        Rig rig(Scene().floor(), {}, {"tick_rate=" + std::to_string(rate)}, name);
        rig.hold(ahead, 2 * rate).hold(ahead + button::jump, rate).hold(idle, 3 * rate);
        return std::pair(rig.forward(), rig.highest);
    };
    const int rate = GENERATE(30, 128);
    CAPTURE(name, rate);
    CHECK(play(rate).first == Approx(play(60).first).epsilon(0.02));
    CHECK(play(rate).second == near(play(60).second, 0.1));
}

TEST_CASE("a body faces the view, or turns toward its move at the profile's rate") {
    CHECK(Rig(Scene().floor()).hold({0, 0, 270}).state.yaw == -90);

    Rig rig(Scene().floor(), {}, {}, "third-person");
    rig.hold({-1, 0});
    CHECK(rig.state.turn == near(1.5708));
    CHECK(rig.state.forward == near(0));
    CHECK(rig.state.yaw == near(1.5708 * 180 / 60));
    CHECK(rig.hold({-1, 0}, 120).state.yaw == near(90, 0.01));
    CHECK(rig.state.forward == near(1));
    CHECK(rig.hold({0, 0, 200}, 30).state.yaw == near(90, 0.01));
}

TEST_CASE("walking keeps its heading and its speed along a slope, uphill and down") {
    const float slope = tan_degrees(GENERATE(10.0F, 30.0F, 44.0F));
    const float yaw = GENERATE(0.0F, 45.0F, 90.0F, 135.0F, 180.0F);
    CAPTURE(slope, yaw);
    Rig rig(Scene().ribbon({{-50, -50 * slope}, {50, 50 * slope}}), {0, 0.5, 0});
    rig.land();
    rig.hold({0, 1, yaw}, 30);
    CHECK(rig.state.grounded);
    CHECK(length(rig.moved) * 60 == near(10, 0.01));
    CHECK(dot(normalized(horizontal(rig.moved)), direction(yaw)) == near(1, 1e-5));
}

TEST_CASE("a push from other players moves a body, but leaves no velocity and passes no wall") {
    Rig rig(Scene().floor().box({2, 0, -5}, {3, 3, 5}));
    rig.push = {3, 0, 0};
    CHECK(rig.hold(idle, 10).state.position.x == near(0.5));
    CHECK(rig.state.velocity == Vec3{});
    CHECK(rig.hold(idle, 60).state.position.x == near(1.6));
    rig.push = {};
    CHECK(rig.hold(idle).moved == Vec3{});
}

TEST_CASE("a body that falls 50 m below the level respawns") {
    Rig rig(Scene().floor(2));
    double lowest = 0;
    rig.hold_until(ahead, [&] {
        lowest = std::min(lowest, rig.height());
        return rig.count(EventKind::respawned) > 0;
    });
    CHECK(lowest == near(-49.5, 0.5));
    CHECK(length(rig.state.position - Position{}) < 1e-3);
    CHECK(rig.state.velocity == Vec3{});
    CHECK(rig.state.teleports == 1);
}

} // namespace surefoot::testing
