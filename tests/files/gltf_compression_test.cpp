// Each sample is one step, 4 m wide: a tread of 2 m, a riser of 1 m and a tread of 3 m.

#include "files/text_file.hpp"
#include "gltf_file.hpp"
#include "harness/catch.hpp"

using namespace surefoot;
using namespace surefoot::testing;

namespace {

std::string sample(const std::string& name) {
    return detail::read_file_bytes(SUREFOOT_SOURCE_DIR "/tests/files/samples/" + name, 4096);
}

void check_is_the_step(const Level& level) {
    float area = 0;
    for (const Triangle& face : level.data().triangles) {
        area += length(cross(face.b - face.a, face.c - face.a)) / 2;
    }
    CHECK(level.data().triangles.size() == 6);
    CHECK(area == Approx(24).epsilon(1e-3));
    CHECK(is_near(level.bounds().max, {4, 1, 5}));
}

GltfFile with_draco(const std::string& packed) {
    GltfFile file;
    file.add("extensionsRequired", R"("KHR_draco_mesh_compression")");
    const std::string positions =
        file.add("accessors", R"({"type": "VEC3", "componentType": 5126, "count": 8})");
    file.node(
        R"("mesh": )" +
        file.mesh(positions, R"(, "extensions": {"KHR_draco_mesh_compression": {"bufferView": )" +
                                 file.view(packed) + R"(, "attributes": {"POSITION": 0}}})"));
    return file;
}

/// The meshopt sample with other text in its JSON.
std::string meshopt_refusal(const std::string& from, const std::string& to) {
    const std::string glb = sample("step-meshopt.glb");
    const std::size_t binary = glb.find("BIN");
    const std::string json =
        replaced(glb.substr(20, binary - 24), R"({"byteLength":108})", R"({"uri":"step.bin"})");
    const TempFolder folder;
    folder.write("step.bin", glb.substr(binary + 4));
    return refusal([&] { return load_level(folder.write("step.gltf", replaced(json, from, to))); });
}

} // namespace

TEST_CASE("Draco, in both of its methods, and meshopt give the right triangles") {
    check_is_the_step(*with_draco(sample("step.drc")).load());
    check_is_the_step(*with_draco(sample("step-sequential.drc")).load());
    check_is_the_step(*load_level(SUREFOOT_SOURCE_DIR "/tests/files/samples/step-meshopt.glb"));
}

TEST_CASE("a compressed mesh that is cut short anywhere is refused") {
    for (const char* name : {"step.drc", "step-sequential.drc"}) {
        const std::string whole = sample(name);
        for (std::size_t size = 0; size < whole.size(); size += 3) {
            CHECK_THAT(with_draco(whole.substr(0, size)).why_refused(),
                       ContainsSubstring("map.gltf: a Draco mesh is damaged or cut short"));
        }
    }
    for (const char* length : {R"("byteLength":83)", R"("byteLength":23)"}) {
        for (int size = 0; size < 23; size += 2) {
            CHECK_THAT(meshopt_refusal(length, R"("byteLength":)" + std::to_string(size)),
                       ContainsSubstring("step.gltf: a meshopt buffer is damaged or cut short"));
        }
    }
}

TEST_CASE("a compressed mesh that would unpack past the limits is refused before it does") {
    const std::string fifty_million = "\x80\xe1\xeb\x17";
    CHECK_THAT(with_draco(sample("step.drc").replace(13, 1, fifty_million)).why_refused(),
               ContainsSubstring("limit of 4000000 triangles"));
    CHECK_THAT(
        with_draco(sample("step-sequential.drc").replace(12, 1, fifty_million)).why_refused(),
        ContainsSubstring("more vertices than the limit"));
    CHECK_THAT(meshopt_refusal(R"("ATTRIBUTES","count":8)", R"("ATTRIBUTES","count":4000000000)"),
               ContainsSubstring("once unpacked, are together past the limit of 1024 MiB"));
    CHECK_THAT(meshopt_refusal(R"("byteStride":2)", R"("byteStride":3)"),
               ContainsSubstring("do not go together"));
}

TEST_CASE("quantized positions count as whole numbers, or as shares if they are normalized") {
    const auto bounds_with = [](const std::string& component) {
        GltfFile file;
        const std::vector<std::int8_t> corners{-128, 0, 0, 0, 0, 127, 127, 0, 0};
        file.node(R"("mesh": )" + file.mesh(file.accessor("VEC3", corners, component)));
        return file.load({.spawn = Position{}})->bounds();
    };
    CHECK(bounds_with("5120").min.x == -128);
    CHECK(bounds_with("5121").max.x == 128);
    CHECK(bounds_with(R"(5120, "normalized": true)").min.x == -1);
    CHECK(bounds_with(R"(5120, "normalized": true)").max.z == Approx(1));
}

TEST_CASE("GPU instances each place the mesh, and have their node's properties") {
    const auto instanced = [](const std::string& more_attributes) {
        GltfFile file;
        file.add("extensionsRequired", R"("EXT_mesh_gpu_instancing")");
        file.floats("VEC3", {0, 0, 0, 10, 1, 0});
        file.floats("VEC3", {1, 1, 1, 1, 1, 3});
        file.floats("VEC4", {0, 0, 0, 1, 0, 0.70710678F, 0, 0.70710678F});
        file.node(R"("mesh": 0, "name": "friction=0.5", "translation": [0, 0, 100], "extensions":
            {"EXT_mesh_gpu_instancing": {"attributes": {"TRANSLATION": 2, )" +
                  more_attributes + "}}}");
        return file;
    };
    const auto level = instanced(R"("SCALE": 3, "ROTATION": 4)").load();
    CHECK(level->data().triangles.size() == 4);
    CHECK(is_near(level->bounds().min, {-1, 0, 99}));
    CHECK(is_near(level->bounds().max, {13, 1, 101}));
    CHECK(level->material(level->data().triangles[3].material).friction == 0.5F);
    CHECK_THAT(instanced(R"("SCALE": 1)").why_refused(), ContainsSubstring("differ in length"));
}

TEST_CASE("an unknown required extension is refused by name, unless it is only for looks") {
    GltfFile file;
    file.node(R"("mesh": 0)");
    file.add("extensionsUsed", R"("ACME_optional")");
    file.add("extensionsRequired", R"("KHR_materials_unlit", "ACME_sparkle")");
    CHECK_THAT(file.why_refused(), ContainsSubstring("requires the extension 'ACME_sparkle'"));
    file.add("materials", R"({"extensions": {"ACME_sparkle": {}}})");
    CHECK(file.load()->data().triangles.size() == 2);
}
