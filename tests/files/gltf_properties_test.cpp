#include "gltf_file.hpp"
#include "harness/catch.hpp"

using namespace surefoot;
using namespace surefoot::testing;

namespace {

const std::string quarter_left = R"("rotation": [0, 0.70710678, 0, 0.70710678])";

/// A floor, and these nodes after it.
GltfFile with(std::initializer_list<std::string> nodes) {
    GltfFile file;
    file.node(R"("mesh": 0, "scale": [25, 1, 5], "translation": [0, -9, 0])");
    for (const std::string& members : nodes) {
        file.node(members);
    }
    return file;
}

const SurfaceMaterial& floor_at(const std::shared_ptr<const Level>& level, double x) {
    const auto hit = World(level, 60).raycast({{x, 5, 0}, {0, -1, 0}}, Tick{});
    return level->material(hit ? hit->material : MaterialId::none);
}

} // namespace

TEST_CASE("a named empty is a marker, and a camera, a bone or a nameless empty is not") {
    GltfFile file = with({R"("name": "flag_red", "translation": [3, 1, 2], )" + quarter_left +
                              R"(, "extras": {"Team": "Red", "points": 3, "home": true,
                                  "tint": [1, 0, 0], "addon": {"deep": {"er": 1}}})",
                          R"("name": "crate ammo=12 heavy=TRUE kind=wood.001")",
                          R"("name": "Camera", "camera": 0)", R"("name": "hip")", ""});
    file.add("skins", R"({"joints": [4]})");
    const auto level = file.load({.scale = 2});
    REQUIRE(level->data().markers.size() == 2);
    const LevelMarker& flag = *level->find_marker("flag_red");
    CHECK(flag.pose.position == Position{6, 2, 4});
    CHECK(is_near(flag.pose.rotation({0, 0, -1}), {-1, 0, 0}));
    CHECK(flag.properties ==
          LevelProperties{{"Team", "Red"}, {"points", 3.0}, {"home", true}, {"tint", "[1,0,0]"}});
    CHECK(level->find_marker("crate")->properties ==
          LevelProperties{{"ammo", 12.0}, {"heavy", true}, {"kind", "wood"}});
    CHECK(level->find_marker("flag") == nullptr);
    CHECK(level->warnings().empty());
}

TEST_CASE("a game can ask for the spawn points of one team") {
    const GltfFile file =
        with({R"("name": "spawn team=red", "translation": [1, 0, 0])",
              R"("name": "Spawn.002", "extras": {"team": "blue"}, )" + quarter_left,
              R"("name": "spawn team=red.001", "translation": [3, 0, 0])",
              R"("name": "flag team=red")"});
    const auto level = file.load();
    const std::vector<Spawn> red = level->spawns_with("team", "red");
    REQUIRE(red.size() == 2);
    CHECK(red[1].position.x == 3);
    CHECK(level->spawns_with("team", "blue").at(0).yaw == Approx(90));
    CHECK(file.load({.spawn = Position{}})->spawns_with("team", "red").empty());
}

TEST_CASE("friction and conveyors come from a node, its material or its ancestors, in that order") {
    GltfFile file = with(
        {R"("name": "Rink FRICTION=0.25", "children": [2, 3, 4])", R"("name": "a", "mesh": 0)",
         R"("name": "b", "mesh": 2, "translation": [3, 0, 0])",
         R"("mesh": 2, "translation": [6, 0, 0], "extras": {"friction": 2})",
         R"("name": "Belt conveyor=3", "mesh": 0, "translation": [9, 0, 0], )" + quarter_left});
    file.mesh("0", R"(, "material": )" +
                       file.add("materials",
                                R"({"name": "Ice friction=0.5", "extras": {"step": "ice"}})"));
    const auto level = file.load();
    CHECK(floor_at(level, 0).friction == 0.25F);
    CHECK(floor_at(level, 3).friction == 0.5F);
    CHECK(floor_at(level, 3).properties.text("step") == "ice");
    CHECK(floor_at(level, 6).friction == 2);
    CHECK(is_near(floor_at(level, 9).conveyor, {-3, 0, 0}));
    CHECK(floor_at(level, 20).friction == 1);
}

TEST_CASE("a volume is its node's own box, turned with it, and is not solid") {
    GltfFile file = with({R"("name": "Pool", "mesh": 1, "extras": {"volume": "Water"},
        "translation": [10, 0, 0], "scale": [4, 1, 2], "rotation": [0, 0.38268343, 0, 0.92387953])",
                          R"("name": "Zone volume=Capture", "scale": [1, 2, -3])",
                          R"("name": "Lava", "mesh": 2)",
                          R"("name": "Optimized volume=ladder", "children": [5])",
                          R"("mesh": 1, "scale": [2, 2, 2])"});
    file.mesh("1",
              R"(, "material": )" + file.add("materials", R"({"extras": {"volume": "kill"}})"));
    const auto level = file.load();
    CHECK(level->data().triangles.size() == 2);
    CHECK(level->data().markers.empty());
    const auto& volumes = level->data().volumes;
    REQUIRE(volumes.size() == 4);
    CHECK(volumes[0].kind == "water");
    CHECK(is_near(volumes[0].box.min, {6, -1, -2}));
    CHECK(is_near(volumes[0].box.max, {14, 1, 2}));
    CHECK(yaw_of(volumes[0].rotation({0, 0, -1})) == Approx(45));
    CHECK(volumes[1].kind == "Capture");
    CHECK(is_near(volumes[1].box.max, {1, 2, 3}));
    CHECK(volumes[2].kind == "kill");
    CHECK(is_near(volumes[3].box.max, {2, 2, 2}));
}

TEST_CASE("a teleporter finds its marker, or the level is refused in one line") {
    const auto leads_to = [](const std::string& teleporter) {
        const auto level = with({teleporter, R"("name": "Exit team=red")", R"("name": "7")",
                                 R"("name": "Roof")", R"("name": "Roof.001")"})
                               .load();
        const World world(level, 60);
        const auto touch = world.first_volume("teleport", {});
        return touch ? touch->destination->name : "";
    };
    CHECK(leads_to(R"("name": "volume=teleport to=Exit")") == "Exit team=red");
    CHECK(leads_to(R"("name": "volume=teleport to=Exit.003")") == "Exit team=red");
    CHECK(leads_to(R"("name": "volume=teleport to=Roof.001")") == "Roof.001");
    CHECK(leads_to(R"("name": "VOLUME=TELEPORT TO=ROOF")") == "Roof");
    CHECK(leads_to(R"("extras": {"volume": "teleport", "to": 7})") == "7");
    CHECK(
        leads_to(R"("extras": {"volume": "teleport", "to": {"name": "Roof", "type": "Object"}})") ==
        "Roof");
    CHECK_THAT(
        with({R"("name": "Gate", "extras": {"volume": "teleport", "to": "mo\non"})"}).why_refused(),
        ContainsSubstring("map.gltf: the teleporter 'Gate' leads to 'mo") &&
            ContainsSubstring("no marker has that name") && !ContainsSubstring("\n"));
    CHECK_THAT(with({R"("name": "Gate volume=teleport")"}).why_refused(),
               ContainsSubstring("leads nowhere"));
}

TEST_CASE("a property of the wrong type is ignored with a warning, and the node stays solid") {
    for (const std::string extras :
         {R"("volume": 0.5)", R"("volume": "0.5")", R"("volume": true)", R"("friction": "high")",
          R"("friction": -1)", R"("conveyor": [1, 0, 0])", R"("conveyor": 1e9)"}) {
        INFO(extras);
        const auto level =
            with({R"("name": "Radio", "mesh": 0, "extras": {)" + extras + '}'}).load();
        CHECK(level->data().triangles.size() == 4);
        CHECK(floor_at(level, 0).friction == 1);
        CHECK(floor_at(level, 0).conveyor == Vec3{});
        REQUIRE(level->warnings().size() == 1);
        CHECK_THAT(level->warnings()[0],
                   ContainsSubstring("map.gltf: the property '") &&
                       ContainsSubstring("of 'Radio' is ignored: it must be"));
    }
    GltfFile noisy = with({});
    for (int i = 0; i < 100; ++i) {
        noisy.node(R"("name": "volume=1")");
    }
    CHECK(noisy.load()->warnings().back().ends_with("there are 80 more warnings"));
}

TEST_CASE("with properties off, a level has only what its names always meant") {
    const auto level = with({R"("name": "volume=teleport friction=0", "mesh": 1)",
                             R"("name": "JumpPad speed=18", "extras": {"volume": 1})"})
                           .load({.properties = false});
    CHECK(level->data().triangles.size() == 14);
    CHECK(level->data().volumes.empty());
    CHECK(level->data().materials.empty());
    CHECK(level->warnings().empty());
    CHECK(level->data().jump_pads.at(0).velocity.y == 18);
}

TEST_CASE("a pad's box turns with its node, and its speed may be a custom property") {
    const std::string eighth = R"("rotation": [0, 0.38268343, 0, 0.92387953])";
    const auto level = with({R"("name": "jumppad", "mesh": 0, "scale": [4, 1, 1],
                                "extras": {"speed": 12.5}, )" +
                                 eighth,
                             R"("name": "jumppad", "rotation": [0.38268343, 0, 0, 0.92387953])"})
                           .load();
    const JumpPad& plank = level->data().jump_pads.at(0);
    CHECK(is_near(plank.volume.min, {-4, -0.1F, -1}));
    CHECK(is_near(plank.volume.max, {4, 0.3F, 1}));
    CHECK(yaw_of(plank.rotation({0, 0, -1})) == Approx(45));
    CHECK(is_near(plank.velocity, {0, 12.5F, 0}));
    const JumpPad& aimed = level->data().jump_pads.at(1);
    CHECK(aimed.rotation == Rotation{});
    CHECK(is_near(aimed.velocity, {0, 10.607F, 10.607F}));
}

TEST_CASE("OBJ names carry properties too, also with Blender's underscores") {
    const std::string text =
        "o Rink\nusemtl Ice_friction=0.1\nv -1 0 -1\nv -1 0 2\nv 2 0 -1\nf 1 2 3\n"
        "o Gate_volume=teleport_to=far_end\nv 5 0 5\nv 6 2 5\nv 5 0 7\nf 4 5 6\n"
        "o far_end\nv 9 1 9\n";
    for (const std::string& form : saved_forms(text)) {
        const auto level = load_level(TempFolder().write("map.obj", form));
        CHECK(floor_at(level, 0).friction == 0.1F);
        CHECK(level->data().volumes.at(0).box.max == Vec3{6, 2, 7});
        CHECK(level->find_marker("far_end")->pose.position == Position{9, 1, 9});
    }
}

TEST_CASE("spawn points that are found for a level avoid its lava") {
    const auto level =
        with({R"("name": "volume=kill", "translation": [13, -9, 0], "scale": [13, 1, 5])"}).load();
    for (const Spawn& spawn : level->data().spawns) {
        CHECK(spawn.position.x < -0.5);
    }
}
