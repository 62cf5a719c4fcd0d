// The newer moves and the parts of a level that have no triangles, in the window.

#include "table.hpp"

using namespace surefoot;
using namespace surefoot::window;
using namespace std::chrono_literals;

namespace {

std::shared_ptr<const Level> course_from(Position spawn) {
    return load_level("course", {.spawn = spawn});
}

} // namespace

TEST_CASE("a sprint leans the figure forward and widens the view, and a slide leans it back") {
    Table table(60, {150, 20, 10}, character_profile("parkour"));
    table.composer.camera_mode = CameraMode::third_person;
    const auto lean = [&table] { return -solids_of(table.list, Finish::face).at(0).axes.y.z; };
    table.controls.set_control(named("w"), true);
    table.run(1s);
    const float walking_spread = table.list.view.spread;
    CHECK(lean() == 0);

    table.controls.set_control(named("caps-lock"), true);
    table.run(1s);
    CHECK(lean() > 0.2F);
    CHECK(table.list.view.spread > walking_spread * 1.05F);

    table.controls.set_control(named("c"), true);
    table.run(400ms);
    CHECK(lean() < -0.4F);
    CHECK_FALSE(sprites_of(table.list, SpriteShape::blob, palette::amber).empty());
}

TEST_CASE("in a wall run the camera leans away from the wall, on either side") {
    const float side = GENERATE(-1.0F, 1.0F);
    LevelData data;
    add_box(data.triangles, {{-9, 0, -90}, {9, 20, 9}});
    data.spawns = {{{8.55 * side, 0, 0}}};
    Table table(60, {}, character_profile("parkour"), std::make_shared<Level>(data));
    table.controls.set_control(named("w"), true);
    table.controls.set_control(named("caps-lock"), true);
    table.run(1s);
    table.controls.set_control(named("space"), true);
    table.run(800ms);
    CHECK(table.list.view.up.x * side < -0.1F);
}

TEST_CASE("a turning platform turns its rider's view evenly, unless the setting is off") {
    const int rate = GENERATE(30, 144);
    Table table(rate, {150, 20, 10}, character_profile("parkour"), course_from({0, 1.2, -6}));
    table.game.turns_with_platforms = GENERATE(true, false);
    const double degrees_per_second = table.game.turns_with_platforms ? 36 : 0;
    for (int frame = 0; frame < 11 * rate; ++frame) {
        const float before = table.controls.yaw();
        table.frame();
        REQUIRE(wrap_degrees(table.controls.yaw() - before) ==
                Approx(degrees_per_second / rate).epsilon(0.05));
    }
}

TEST_CASE("a pad and a volume are drawn where their platform has carried them") {
    LevelData data = load_level("course")->data();
    const PlatformId ferry = data.jump_pads.at(0).platform;
    data.volumes = {{.kind = "kill", .box = {{-1, 1, -1}, {1, 3, 1}}, .platform = ferry},
                    {.kind = "the game's own", .box = {{0, 0, 0}, {1, 1, 1}}}};
    Table table(30, {}, character_profile(), std::make_shared<Level>(data));
    for (int second = 0; second < 6; ++second) {
        table.run(1s);
        const Position deck = table.list.world->platform_pose(ferry, table.list.time).position;
        const Sprite pad = sprites_of(table.list, SpriteShape::plate, palette::violet).at(0);
        CHECK(length(pad.centre - deck) < 0.03F);
        const std::vector<Solid> volumes = solids_of(table.list, Finish::volume);
        REQUIRE(volumes.size() == 1);
        CHECK(length(volumes[0].centre - (deck + Vec3{0, 2, 0})) < 0.001F);
    }
}

TEST_CASE("a ladder stands upright against its wall, however its box was turned") {
    LevelData data = room(5, 9)->data();
    const auto [size, rotation] = GENERATE(table<Vec3, Rotation>({
        {{1, 2, 0.25F}, {}},
        {{0.25F, 2, 1}, rotation_about(upward, 90)},
        {{1, 0.25F, 2}, rotation_about({1, 0, 0}, 90)},
    }));
    constexpr Vec3 centre{0, 2, -4.75F};
    data.volumes = {{"ladder", "ladder", {centre - size, centre + size}, rotation}};
    const Table seen(30, {}, character_profile(), std::make_shared<Level>(data));
    const std::vector<Solid> rails = solids_of(seen.list, Finish::plain);
    REQUIRE(rails.size() == 2);
    for (const Solid& rail : rails) {
        CHECK(rail.axes.y.y == Approx(1));
        CHECK(rail.stretch == Approx(4));
        CHECK(std::abs(rail.centre.x) == Approx(1));
        CHECK(rail.centre.z == Approx(-4.92));
    }
}

TEST_CASE("the picture is blue only while the eye is under water") {
    Table table(30, {}, character_profile("parkour"), course_from({-20, 0, 18}));
    const auto tinted = [&table] {
        return std::holds_alternative<HudRectangle>(table.list.hud.at(0));
    };
    CHECK_FALSE(tinted());
    table.controls.set_view(0, -85);
    table.controls.set_control(named("w"), true);
    table.run(1500ms);
    CHECK(tinted());
}
