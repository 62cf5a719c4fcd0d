#include "moves.hpp"

namespace surefoot::testing {
namespace {

/// A tower 6 m high, 2 m ahead, with a ladder on its face.
Scene tower(float thickness = 0.3F, float above = 0) {
    return with_volume(Scene().floor().box({-5, 0, -40}, {5, 6, -2}), "ladder",
                       {{-0.5F, 0, -2}, {0.5F, 6 + above, -2 + thickness}});
}

/// Water from y = -10 to 0, with a bank 8 m ahead.
Scene pool(float bank = 0.3F) {
    return with_volume(
        Scene().box({-50, -11, -50}, {50, -10, 50}).box({-50, -10, -50}, {50, bank, -8}), "water",
        {{-50, -10, -8}, {50, 0, 50}});
}

constexpr double afloat = -0.7 * 1.8;

Scene teleporter(Pose exit, Bounds box = {{-2, 0, -5.05F}, {2, 3, -5}}) {
    Scene scene = with_volume(Scene().floor(), "teleport", box);
    scene.data.volumes[0].properties["to"] = std::string("exit");
    scene.data.markers.push_back({"exit", exit});
    return scene;
}

Scene floor_of(const SurfaceMaterial& material) {
    Scene scene;
    add_box(scene.data.triangles, {{-200, -1, -200}, {200, 0, 200}}, Surface::plain,
            add_material(scene.data, material));
    return scene;
}

} // namespace

TEST_CASE("holding forward climbs a ladder at its speed and steps off at the top") {
    const float thickness = GENERATE(0.05F, 0.3F, 1.0F);
    const float above = GENERATE(0.0F, 1.0F);
    const float speed = GENERATE(1.0F, 4.0F);
    const float yaw = GENERATE(0.0F, 12.0F);
    const std::string name = GENERATE("shooter", "quake", "parkour");
    CAPTURE(thickness, above, speed, yaw, name);
    Rig rig(tower(thickness, above), {}, {key("ladder.speed", speed)}, name);
    const Hands hands = looking(ahead, yaw);
    hold_for(rig, hands, EventKind::ladder_grabbed);
    CHECK(rig.hold(hands, 59).height() == near(speed));
    CHECK(rig.state.stance == CharacterStance::climbing);
    CHECK(rig.hold(idle, 60).height() == near(speed));
    rig.land(hands);
    CHECK(rig.hold(hands, 30).height() == near(6));
    CHECK(rig.count(EventKind::ladder_grabbed) == 1);
    CHECK(rig.count(EventKind::ladder_left) == 1);
}

TEST_CASE("looking down or going back descends a ladder, and at its foot a body walks away") {
    const Hands down = GENERATE(values<Hands>({back, looking(ahead, 180, -60)}));
    Rig rig(tower(), {0, 6, -3});
    Hands creeping = down;
    creeping.forward *= 0.3F;
    hold_for(rig, creeping, EventKind::ladder_grabbed);
    rig.hold(down, 40);
    CHECK(rig.state.velocity.y == near(-4));
    rig.land(down);
    rig.hold(idle, 60).hold(looking(ahead, 180), 30);
    CHECK(rig.height() == near(0));
    CHECK(rig.forward() < -2);
    CHECK(rig.count(EventKind::ladder_grabbed) == 1);
}

TEST_CASE("a ladder with no wall behind it is climbed too") {
    Rig rig(with_volume(Scene().floor(), "ladder", {{-1, 0, -2.1F}, {1, 6, -2}}));
    hold_for(rig, ahead, EventKind::ladder_left);
    CHECK(rig.height() > 6);
}

TEST_CASE("jump or a knockback lets go of a ladder") {
    Rig rig(tower());
    rig.hold(ahead, 70);
    if (GENERATE(true, false)) {
        rig.hold(idle + button::jump);
    } else {
        Character::impulse(rig.state, {0, 0, 5});
    }
    CHECK(rig.land() < 60);
    CHECK(rig.forward() < 1);
    CHECK(rig.count(EventKind::ladder_left) == 1);
    CHECK(rig.count(EventKind::jumped) + rig.count(EventKind::wall_jumped) == 0);
}

TEST_CASE("a body that falls into water comes up and floats quite still") {
    const int rate = GENERATE(10, 60, 240);
    Rig rig(pool(), {0, GENERATE(-0.5, 3.0, 30.0), 0}, {key("tick_rate", rate)},
            GENERATE("shooter", "parkour"));
    const Hands hands = GENERATE(values<Hands>({idle, idle + button::jump}));
    rig.hold(hands, 20 * rate);
    CHECK(rig.state.stance == CharacterStance::swimming);
    CHECK(rig.height() == near(afloat, 2e-3));
    CHECK(rig.moved == Vec3{});
    CHECK(rig.count(EventKind::entered_water) == 1);
    CHECK(rig.count(EventKind::left_water) == 0);
}

TEST_CASE("under water the move follows the view, and jump rises") {
    Rig rig(pool(), {0, -3, 30}, {"swim.buoyancy=0", "swim.drag=20"});
    rig.hold(looking(ahead, 90, -30), 60);
    CHECK(length(rig.state.velocity - direction(90, -30) * 4) < 0.01F);
    rig.hold(idle + button::jump, 30);
    CHECK(length(rig.state.velocity - Vec3{0, 4, 0}) < 0.01F);
    CHECK(rig.count(EventKind::jumped) == 0);
}

TEST_CASE("a swimmer climbs out on a low edge, and not on a high one") {
    const float bank = GENERATE(0.0F, 0.55F, 0.7F);
    Rig rig(pool(bank), {0, afloat, 0});
    rig.hold(ahead, 200);
    CHECK(rig.height() == near(bank < 0.6 ? bank : afloat, 2e-3));
    CHECK(rig.count(EventKind::left_water) == (bank < 0.6 ? 1 : 0));
}

TEST_CASE("a body wades down a beach, swims, and wades out again") {
    Rig rig(with_volume(Scene().ribbon({{-5, 0}, {1, 0}, {11, -4}, {21, 0}, {90, 0}}), "water",
                        {{-50, -5, -21}, {50, -0.1F, -1}}),
            {}, {}, GENERATE("shooter", "parkour", "quake"));
    rig.hold_until(ahead, [&] { return rig.forward() > 22; });
    CHECK(rig.count(EventKind::entered_water) == 1);
    CHECK(rig.count(EventKind::left_water) == 1);
    CHECK(rig.count(EventKind::mantled) == 0);
}

TEST_CASE("a body that has sunk onto a conveyor goes at its speed") {
    Rig rig(with_volume(floor_of({1, {3, 0, 0}}), "water", {{-99, 0, -99}, {99, 9, 99}}), {0, 1, 0},
            {"swim.buoyancy=-5"});
    CHECK(rig.hold(idle, 300).moved.x * 60 == near(3, 0.01));
}

TEST_CASE("two boxes of water on top of each other are one pool") {
    Rig rig(with_volume(pool(), "water", {{-50, 0, -8}, {50, 3, 50}}), {0, -5, 0});
    CHECK(rig.hold(idle + button::jump, 400).height() == near(3 + afloat, 2e-3));
    CHECK(rig.count(EventKind::entered_water) == 1);
}

TEST_CASE("a ladder leads out of a pool") {
    Rig rig(with_volume(pool(4), "ladder", {{-1, -3, -8}, {1, 4, -7.8F}}), {0, afloat, -5});
    CHECK(rig.hold(ahead, 200).height() == near(4));
    CHECK(rig.count(EventKind::ladder_grabbed) == 1);
}

TEST_CASE("a speed of 0 turns ladders and swimming off") {
    CHECK(Rig(tower(), {}, {"ladder.speed=0"}).hold(ahead, 60).height() == near(0));
    CHECK(Rig(pool(), {}, {"swim.speed=0"}).hold(idle, 90).height() == near(-10));
}

TEST_CASE("a thin teleporter sends a body of any speed to its marker, with its speed turned") {
    const float speed = GENERATE(3.0F, 300.0F);
    Rig rig(teleporter({{50, 0, 50}, rotation_about({0, 1, 0}, 90)}), {},
            {key("walk.speed", speed), "walk.acceleration=100000"});
    hold_for(rig, ahead, EventKind::teleported);
    CHECK(length(rig.state.position - Position{50, 0, 50}) < 1e-3F);
    CHECK(length(rig.state.velocity - Vec3{-speed, 0, 0}) < 1e-3F);
    CHECK(rig.state.grounded);
    CHECK(rig.state.teleports == 1);
    CHECK(rig.state.spawn_yaw == near(90));
}

TEST_CASE("a body that arrives inside a teleporter goes only after it has left and come back") {
    Rig rig(teleporter({{0, 0, -6}, {}}, {{-2, 0, -7}, {2, 3, -5}}));
    hold_for(rig, ahead, EventKind::teleported);
    rig.hold(idle, 30).hold(ahead, 30);
    CHECK(rig.count(EventKind::teleported) == 1);
    CHECK(hold_for(rig, back, EventKind::teleported) < 60);
}

TEST_CASE("a kill volume respawns a body that passes through it, and ends its stance") {
    Rig rig(with_volume(Scene().floor(), "kill", {{-2, 0, -20.01F}, {2, 3, -20}}), {},
            {key("sprint.speed", GENERATE(15, 400)), "walk.acceleration=100000"});
    hold_for(rig, running, EventKind::respawned);
    CHECK(rig.forward() == near(0));
    CHECK(rig.state.teleports == 1);
    CHECK(rig.count(EventKind::sprint_ended) == 1);
}

TEST_CASE("a floor's friction scales acceleration and braking in every walk model") {
    const std::string name = GENERATE("shooter", "smooth", "tank", "quake");
    Rig ice(floor_of({0.1F}), {}, {}, name);
    Rig plain(floor_of({1}), {}, {}, name);
    CHECK(ice.hold(ahead, 4).speed() < plain.hold(ahead, 4).speed() / 5);
    const auto braking_distance = [](Rig& rig) {
        const double start = rig.hold(ahead, 600).forward();
        rig.hold_until(idle, [&] { return rig.speed() < 0.5F; });
        return rig.forward() - start;
    };
    CHECK(braking_distance(ice) > 5 * braking_distance(plain));
}

} // namespace surefoot::testing
