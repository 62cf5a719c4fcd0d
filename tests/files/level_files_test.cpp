#include "harness/catch.hpp"
#include "harness/process.hpp"
#include "saved_forms.hpp"

#include <surefoot/world.hpp>

#include <algorithm>
#include <locale>
#include <random>

using namespace surefoot;
using namespace surefoot::testing;

namespace {

using LevelPointer = std::shared_ptr<const Level>;

double area_of(const LevelPointer& level, std::optional<Surface> only = {}) {
    double area = 0;
    for (const Triangle& face : level->data().triangles) {
        if (only.value_or(face.surface) == face.surface) {
            area += length(cross(face.b - face.a, face.c - face.a)) / 2;
        }
    }
    return area;
}

bool near(Position a, Position b) { return length(a - b) < 1e-3F; }

LevelPointer level_from(const std::string& name, const std::string& contents,
                        const LevelOptions& options = {}) {
    const TempFolder folder;
    return load_level(folder.write(name, contents), options);
}

/// An OBJ face through points on the floor, with its own vertices.
std::string obj_face(const std::vector<std::pair<double, double>>& points, double offset = 0) {
    std::string vertices;
    std::string face = "f";
    auto back = -std::ssize(points);
    for (const auto& [x, z] : points) {
        vertices += "v " + std::to_string(x + offset) + " 0 " + std::to_string(z + offset) + '\n';
        face += ' ' + std::to_string(back++);
    }
    return vertices + face + '\n';
}

const std::string square = "v 0 0 0\nv 0 0 2.5\nv 4 0 2.5\nv 4 0 0\nf 1 2 3 4\n";

template <class Number> std::string bytes_of(const std::vector<Number>& numbers) {
    return {reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number)};
}

/// Mesh 0 is a floor tile 2 m across. Sampler 0 slides 6 m along x in 2 s; sampler 1 turns left.
const std::string tile_buffer = bytes_of<float>({-1, 0, -1, -1, 0, 1, 1, 0, 1, 1, 0, -1}) +
                                bytes_of<std::uint16_t>({0, 1, 2, 0, 2, 3}) +
                                bytes_of<float>({0, 2, 0, 1, 0, 6, 1, 0}) +
                                bytes_of<float>({0, 0, 0, 1, 0, 0.70710678F, 0, 0.70710678F});

std::string gltf(const std::string& nodes, const std::string& channels = "") {
    return R"({"asset": {"version": "2.0"},
"extensionsUsed": ["KHR_texture_basisu"], "extensionsRequired": ["KHR_texture_basisu"],
"images": [{"uri": "lost.ktx2"}], "textures": [{"extensions": {"KHR_texture_basisu": {"source": 0}}}],
"materials": [{"name": "Stone", "emissiveTexture": {"index": 0}}],
"buffers": [{"uri": "my%20tile.bin", "byteLength": 124}],
"bufferViews": [{"buffer": 0, "byteLength": 124}],
"accessors": [
{"bufferView": 0, "componentType": 5126, "count": 4, "type": "VEC3"},
{"bufferView": 0, "byteOffset": 48, "componentType": 5123, "count": 6, "type": "SCALAR"},
{"bufferView": 0, "byteOffset": 60, "componentType": 5126, "count": 2, "type": "SCALAR"},
{"bufferView": 0, "byteOffset": 68, "componentType": 5126, "count": 2, "type": "VEC3"},
{"bufferView": 0, "byteOffset": 92, "componentType": 5126, "count": 2, "type": "VEC4"}],
"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 1, "material": 0}]}],
"animations": [{"samplers": [{"input": 2, "output": 3}, {"input": 2, "output": 4}], "channels": [)" +
           channels + "]}],\n\"nodes\": [" + nodes + "]}\n";
}

LevelPointer gltf_level(const std::string& json, const std::string& buffer = tile_buffer,
                        const LevelOptions& options = {}) {
    const TempFolder folder;
    folder.write("my tile.bin", buffer);
    return load_level(folder.write("map.gltf", json), options);
}

const std::string one_tile = gltf(R"({"mesh": 0})");

std::string one_tile_glb() {
    std::string json = replaced(one_tile, R"("uri": "my%20tile.bin", )", "");
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto word = [](std::size_t number) {
        return bytes_of<std::uint32_t>({static_cast<std::uint32_t>(number)});
    };
    const std::string chunks = word(json.size()) + "JSON" + json + word(tile_buffer.size()) +
                               std::string("BIN\0", 4) + tile_buffer;
    return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

} // namespace

TEST_CASE("a concave OBJ face has its true area, from any corner, either way round and far out") {
    using Outline = std::vector<std::pair<double, double>>;
    const std::vector<std::pair<Outline, double>> shapes{
        {{{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 3}, {0, 3}}, 5},
        {{{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 1}, {1, 1}, {1, 3}, {0, 3}}, 7},
        {{{0, 0}, {2, 1}, {4, 0}, {2, 4}}, 6},
        {{{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}}, 3},
        // A corner that is given twice, and a spike with no width.
        {{{0, 0}, {3, 0}, {3, 1}, {1, 1}, {1, 1}, {1, 3}, {0, 3}, {0, 5}, {0, 3}}, 5},
        // A frame, with a cut from its rim to its hole.
        {{{0, 0}, {4, 0}, {4, 4}, {0, 4}, {0, 0}, {1, 1}, {1, 3}, {3, 3}, {3, 1}, {1, 1}}, 12}};
    for (auto [outline, area] : shapes) {
        for (std::size_t turn = 0; turn < 2 * outline.size(); ++turn) {
            std::rotate(outline.begin(), outline.begin() + 1, outline.end());
            if (turn == outline.size()) {
                std::reverse(outline.begin(), outline.end());
            }
            for (const double offset : {0.0, 9999.25}) {
                INFO(obj_face(outline, offset));
                CHECK(area_of(level_from("face.obj", obj_face(outline, offset),
                                         {.spawn = Position{}})) == Approx(area));
            }
        }
    }
}

TEST_CASE("any skyline, as one tilted face with a corner at every metre, has its true area") {
    std::mt19937 random(7);
    for (int shape = 0; shape < 200; ++shape) {
        std::vector<std::pair<int, int>> outline;
        const int width = 2 + shape % 9;
        for (int x = 0; x <= width; ++x) {
            outline.emplace_back(x, 0);
        }
        int area = 0;
        int height = 0;
        for (int x = width; x >= 0; --x) {
            const int next = x == 0 ? 1 : 1 + static_cast<int>(random() % 4);
            while (height != next) {
                height += next > height ? 1 : -1;
                outline.emplace_back(x, height);
            }
            if (x > 0) {
                outline.emplace_back(x - 1, height);
                area += height;
            }
        }
        std::rotate(outline.begin(), outline.begin() + shape % std::ssize(outline), outline.end());
        std::string text;
        std::string face = "f";
        int number = 0;
        const double tilt = shape * 0.1;
        for (const auto& [x, up] : outline) {
            text += "v " + std::to_string(x * 0.8 - up * std::cos(tilt) * 0.6) + ' ' +
                    std::to_string(up * std::sin(tilt)) + ' ' +
                    std::to_string(x * 0.6 + up * std::cos(tilt) * 0.8) + '\n';
            face += ' ' + std::to_string(++number);
        }
        text += face;
        INFO(text);
        CHECK(area_of(level_from("face.obj", text, {.spawn = Position{}})) ==
              Approx(area).epsilon(1e-4));
    }
}

TEST_CASE("an OBJ file gives the same level however it was saved") {
    std::vector<std::string> forms = saved_forms(square);
    forms.insert(
        forms.end(),
        {replaced(square, " ", "\t"), replaced(square, "2.5", "2,5"),
         replaced(square, "2.5", ".25E+1"), replaced(square, "\n", " # note\n"),
         replaced(square, "f 1 2 3 4", "f -4/1/1 -3//1 \\\n 3/1 4"),
         replaced(square, "v 4 0 0", "v 4 -0 0 0.5 0.5 0.5"),
         "mtllib lost file.mtl\no A floor\nusemtl lost\ns off\nvt 0 0\nvn 0 1 0\n" + square});
    const LevelPointer clean = level_from("map.obj", square);
    CHECK(area_of(clean) == 10);
    for (const std::string& form : forms) {
        INFO(form);
        CHECK(level_from("MAP.OBJ", form)->hash() == clean->hash());
    }
}

TEST_CASE("a decimal-comma locale changes no level") {
    struct Comma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const std::locale before = std::locale::global(std::locale(std::locale(), new Comma));
    const double obj_area = area_of(level_from("map.obj", square));
    const double gltf_area = area_of(gltf_level(gltf(R"({"mesh": 0, "scale": [1.5, 1, 1]})")));
    std::locale::global(before);
    CHECK(obj_area == 10);
    CHECK(gltf_area == 6);
}

TEST_CASE("OBJ objects and materials mark spawns, decoration and walls that allow no jump") {
    const std::string tile = obj_face({{0, 0}, {0, 1}, {1, 1}, {1, 0}});
    const LevelPointer level = level_from(
        "map.obj", "o Floor\n" + square + "usemtl Ice NoWallJump\n" + tile + "usemtl Stone\n" +
                       tile + "o Glass_nowalljump\ng pane\n" + tile + "o Fern nocollide\n" + tile +
                       "o Spawn.001\n" + tile + "o spawn2\nv 3 0.5 2\no Floor\n" + tile);
    CHECK(area_of(level, Surface::plain) == 12);
    CHECK(area_of(level, Surface::no_wall_jump) == 2);
    REQUIRE(level->data().spawns.size() == 2);
    CHECK(level->data().spawns[0].position == Position{0.5, 0, 0.5});
    CHECK(level->data().spawns[1].position == Position{3, 0.5, 2});
}

TEST_CASE("a room whose name starts with spawn stays solid") {
    CHECK(area_of(level_from("map.obj", "o spawn_room\n" + square)) == 10);
}

TEST_CASE("a marker stays a marker when the level is scaled up") {
    const std::string marker = "o spawn\n" + obj_face({{0, 0}, {0, 2}, {2, 2}, {2, 0}});
    const LevelPointer level = level_from("map.obj", square + marker, {10});
    CHECK(area_of(level) == 1000);
    CHECK(level->data().spawns.at(0).position == Position{10, 0, 10});
}

TEST_CASE("the sample level has its spawns, its pad and its glass") {
    const LevelPointer level = load_level(SUREFOOT_SOURCE_DIR "/assets/levels/yard.obj");
    CHECK(level->data().spawns.size() == 2);
    CHECK(level->data().jump_pads.at(0).velocity == Vec3{0, 14, 0});
    CHECK(area_of(level, Surface::no_wall_jump) == 60);
}

TEST_CASE("a broken OBJ file is refused with its name, line and cause") {
    std::string many_corners = "f";
    for (int i = 0; i < 1025; ++i) {
        many_corners += " 1";
    }
    const std::vector<std::pair<std::string, std::string>> cases{
        {"", "map.obj: the level has no triangles"},
        {"v 0 0 0\nv 1 0 0\nl 1 2\n", "map.obj: the level has no triangles"},
        {square + "v 1 2", "map.obj:6: a vertex is cut short"},
        {square + "f 1 2", "map.obj:6: a face is cut short"},
        {square + "f 1 2 5\n", "map.obj:6: a face has the index 5, but the file has 4 vertices"},
        {square + "f 0 1 2\n", "index '0'"},
        {square + "f 1 2 -5\n", "index '-5'"},
        {replaced(square, "2.5", "nan"), "map.obj:2: a vertex has 'nan'"},
        {replaced(square, "2.5", "1e99"), "not a finite number"},
        {replaced(square, "2.5", "20001"), "map.obj: the level reaches further from the origin"},
        {square + many_corners, "limit of 1024 corners"}};
    for (const auto& test : cases) {
        CHECK_THAT(refusal([&] { return level_from("map.obj", test.first); }),
                   ContainsSubstring(test.second));
    }
    CHECK_THAT(refusal([] { return load_level("map.fbx"); }), ContainsSubstring(".gltf or .glb"));
    CHECK_THAT(refusal([] { return load_level(TempFolder().path()); }),
               ContainsSubstring("folder"));
    CHECK_THAT(refusal([] { return load_level("flat", {0}); }), ContainsSubstring("scale"));
}

TEST_CASE("glTF loads without its textures, however it was saved, and GLB gives the same") {
    const LevelPointer clean = gltf_level(one_tile);
    CHECK(area_of(clean) == 4);
    for (const std::string& form : saved_forms(one_tile)) {
        CHECK(gltf_level(form)->hash() == clean->hash());
    }
    CHECK(level_from("MAP.GLB", one_tile_glb())->hash() == clean->hash());
    const std::string embedded =
        "data:application/octet-stream;base64,AACAvwAAAAAAAIC/AACAvwAAAAAAAIA/"
        "AACAPwAAAAAAAIA/AACAPwAAAAAAAIC/AAABAAIAAAACAAMA";
    CHECK(
        level_from("map.gltf", replaced(replaced(one_tile, "my%20tile.bin", embedded), "124", "60"))
            ->hash() == clean->hash());
}

TEST_CASE("glTF strips, fans, interleaved and sparse buffers give their triangles") {
    const auto area_with = [](const std::string& from, const std::string& to) {
        return area_of(gltf_level(replaced(one_tile, from, to)));
    };
    CHECK(area_with(R"("indices": 1)", R"("mode": 5)") == 4);
    CHECK(area_with(R"("indices": 1)", R"("mode": 6)") == 4);
    // The first corner moves to (0, 1, 0).
    CHECK(gltf_level(replaced(one_tile, R"("count": 4,)", R"("count": 4, "sparse": {"count": 1,
        "indices": {"bufferView": 0, "byteOffset": 48, "componentType": 5123},
        "values": {"bufferView": 0, "byteOffset": 68}},)"))
              ->data()
              .triangles[0]
              .a == Vec3{0, 1, 0});
    const std::string strided = replaced(replaced(one_tile, R"("indices": 1)", R"("mode": 6)"),
                                         R"("buffer": 0,)", R"("buffer": 0, "byteStride": 16,)");
    std::string padded = bytes_of<float>({0, 0, 0, 9, 0, 0, 3, 9, 3, 0, 3, 9, 3, 0, 0});
    padded.resize(tile_buffer.size());
    CHECK(area_of(gltf_level(strided, padded)) == 9);
}

TEST_CASE("glTF nodes place their children, and the level's scale multiplies it all") {
    const LevelPointer level = gltf_level(gltf(R"(
        {"translation": [10, 1, 0], "rotation": [0, 0.70710678, 0, 0.70710678], "children": [1, 2]},
        {"mesh": 0, "translation": [4, 0, 0], "scale": [-3, 1, 1]},
        {"name": "Spawns", "children": [3]},
        {"name": "Spawn.001", "translation": [4, 0, 0], "mesh": 0})"),
                                          tile_buffer, {2});
    CHECK(area_of(level) == Approx(48));
    CHECK(near(Position{} + level->bounds().min, {18, 2, -14}));
    CHECK(near(Position{} + level->bounds().max, {22, 2, -2}));
    REQUIRE(level->data().spawns.size() == 1);
    CHECK(near(level->data().spawns[0].position, {20, 2, -8}));
    CHECK(level->data().spawns[0].yaw == Approx(90));
    const Triangle mirrored = level->data().triangles[0];
    CHECK(cross(mirrored.b - mirrored.a, mirrored.c - mirrored.a).y > 0);
}

TEST_CASE("glTF names reach a node's children, and a material's name counts too") {
    const LevelPointer level = gltf_level(gltf(R"({"mesh": 0},
        {"name": "Trees-NoCollide", "children": [2]}, {"mesh": 0},
        {"name": "nowalljump", "children": [4]}, {"mesh": 0},
        {"name": "JumpPad speed=18.001", "translation": [5, 0, 0]})"));
    CHECK(area_of(level, Surface::plain) == 4);
    CHECK(area_of(level, Surface::no_wall_jump) == 4);
    REQUIRE(level->data().jump_pads.size() == 1);
    CHECK(level->data().jump_pads[0].velocity == Vec3{0, 18, 0});
    CHECK(level->data().jump_pads[0].volume.min.x == 4);
    CHECK(area_of(gltf_level(replaced(one_tile, "Stone", "nowalljump")), Surface::no_wall_jump) ==
          4);
}

TEST_CASE("animated glTF nodes become platforms that carry their children") {
    const LevelPointer level =
        gltf_level(gltf(R"({"mesh": 0},
        {"name": "Ferry", "mesh": 0, "scale": [2, 1, 1]},
        {"name": "Arm triggered", "children": [3]}, {"mesh": 0, "translation": [10, 3, 0]})",
                        R"({"sampler": 0, "target": {"node": 1, "path": "translation"}},
           {"sampler": 1, "target": {"node": 2, "path": "rotation"}})"));
    CHECK(area_of(level) == 4);
    REQUIRE(level->data().platforms.size() == 2);
    World world(level, 60);
    const auto floor_at = [&](double x, double z, Tick tick) {
        const auto hit = world.raycast({{x, 9, z}, {0, -1, 0}}, tick);
        return hit ? hit->point.y : -1;
    };
    CHECK(floor_at(4.9, 0, Tick{0}) == -1);
    CHECK(floor_at(4.9, 0, Tick{60}) == Approx(1));
    CHECK(floor_at(4.9, 0, Tick{180}) == Approx(1));
    CHECK(floor_at(10, 0, Tick{60}) == Approx(3));
    world.start_platform({level->find_platform("Arm triggered"), Tick{100}});
    CHECK(floor_at(7.07, -7.07, Tick{160}) == Approx(3));
    CHECK(floor_at(0, -10, Tick{900}) == Approx(3));
}

TEST_CASE("a platform on a turning platform follows its arc") {
    const LevelPointer level =
        gltf_level(gltf(R"({"mesh": 0}, {"children": [2]}, {"name": "Rider", "mesh": 0})",
                        R"({"sampler": 1, "target": {"node": 1, "path": "rotation"}},
                           {"sampler": 0, "target": {"node": 2, "path": "translation"}})"));
    const Pose halfway = World(level, 60).platform_pose(level->find_platform("Rider"), Tick{60});
    CHECK(length(halfway.position - Position{2.1213, 1, -2.1213}) < 0.01F);
}

TEST_CASE("a broken glTF file is refused with its name and cause") {
    const auto with = [](const std::string& from, const std::string& to) {
        return replaced(one_tile, from, to);
    };
    std::string chain;
    for (int node = 1; node <= 300; ++node) {
        chain += R"({"children": [)" + std::to_string(node) + "]},";
    }
    const std::vector<std::pair<std::string, std::string>> cases{
        {one_tile.substr(0, 300), "map.gltf: its JSON is broken or cut short"},
        {one_tile_glb().substr(0, 900), "map.gltf: the file is cut short"},
        {std::string(100'000, '[') + std::string(100'000, ']'), "not a glTF 2 file"},
        {gltf("{}"), "map.gltf: the level has no triangles"},
        {with(R"("indices": 1)", R"("mode": 1)"), "no triangles"},
        {gltf(R"({"mesh": 1})"), "index 1 is past the end of 'meshes'"},
        {gltf(R"({"mesh": -1})"), "'mesh' is missing or is not a valid"},
        {gltf(R"({"children": [1]}, {"mesh": 0, "children": [1]})"), "cycle"},
        {gltf(chain + R"({"mesh": 0})"), "nested 256 deep"},
        {with(R"("count": 4)", R"("count": 3)"), "an index past the end of its vertices"},
        {with(R"("count": 4)", R"("count": 40)"), "past the end of its buffer view"},
        {with("my%20tile", "lost"), "lost.bin: cannot open it"},
        {with(R"(Required": [)", R"(Required": ["ACME_bent_meshes", )"),
         "requires the extension 'ACME_bent_meshes'"}};
    for (const auto& test : cases) {
        CHECK_THAT(refusal([&] { return gltf_level(test.first); }), ContainsSubstring(test.second));
    }
    CHECK_THAT(refusal([] { return gltf_level(one_tile, tile_buffer.substr(0, 50)); }),
               ContainsSubstring("a buffer is cut short"));
    CHECK_THAT(refusal([] {
                   return gltf_level(one_tile, bytes_of<float>({NAN}) + tile_buffer.substr(4));
               }),
               ContainsSubstring("finite"));
}

TEST_CASE("a small file whose copies of one mesh pass the triangle limit is refused") {
    std::string nodes = R"({"mesh": 0})";
    for (int copy = 0; copy < 400; ++copy) {
        nodes += R"(, {"mesh": 0})";
    }
    const std::string json =
        replaced(replaced(gltf(nodes), R"("count": 6)", R"("count": 30000)"), "124", "60048");
    CHECK_THAT(refusal([&] { return gltf_level(json, std::string(60048, '\0')); }),
               ContainsSubstring("limit of 4000000 triangles"));
}
