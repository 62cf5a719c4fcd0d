// Levels as a server sends them, and as OBJ, glTF and GLB files. The first byte says which. Bytes
// without the format's header are read as a bare FlatBuffer, so changes get past the checksum.

#include "harness/target.hpp"
#include "link/buffer.hpp"
#include "link/reader.hpp"
#include "wire/level_codec.hpp"

#include <surefoot/world.hpp>

#include <zlib.h>

namespace surefoot::fuzz {
namespace {

using namespace detail;

enum class Form : char { sent, obj, gltf, count };

constexpr std::string_view obj_seed = R"(o floor
v -4 0 -4
v -4 0 4
v 4 0 4
v 0 0 0
v 4 0 -4
vt 0 0
vn 0 1 0
usemtl ice_friction=0.1
f 1/1/1 2/1/1 3/1/1 4/1/1 5/1/1
o spawn
v -2 0 0
v -2 0 1
v -1 0 0
f -3 -2 \
 -1
o gate volume=teleport to=exit
f 1 2 3
o exit
v 1 2 3
)";

constexpr std::string_view gltf_seed_before_buffer = R"({"asset":{"version":"2.0"},"scene":0,
"scenes":[{"nodes":[0,2,5]}],
"nodes":[{"mesh":0,"children":[1],"scale":[4,1,4]},{"name":"spawn team=red","translation":[0.2,0,0.2]},
{"name":"platform","mesh":0,"rotation":[0,0,0,1],"children":[3,4]},
{"name":"jumppad conveyor=2","mesh":0},{"extras":{"volume":"teleport","to":"spawn","on":true}},
{"mesh":0,"extensions":{"EXT_mesh_gpu_instancing":{"attributes":{"TRANSLATION":0}}}}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1,"mode":4,"material":0}]}],
"materials":[{"name":"ice","extras":{"friction":0.1}}],
"animations":[{"samplers":[{"input":2,"output":0,"interpolation":"STEP"},
{"input":3,"output":0,"interpolation":"CUBICSPLINE"}],
"channels":[{"sampler":0,"target":{"node":2,"path":"translation"}},
{"sampler":1,"target":{"node":3,"path":"translation"}}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},
{"bufferView":1,"componentType":5125,"count":3,"type":"SCALAR"},
{"bufferView":1,"byteOffset":12,"componentType":5126,"count":3,"type":"SCALAR"},
{"bufferView":1,"byteOffset":16,"componentType":5126,"count":1,"type":"SCALAR"}],
"bufferViews":[{"buffer":0,"byteLength":36,"byteStride":12},
{"buffer":0,"byteOffset":36,"byteLength":24}],
"buffers":[{"byteLength":60)";

constexpr std::string_view meshopt_seed =
    R"({"asset":{"version":"2.0"},"nodes":[{"mesh":0,
"scale":[3e-4,3e-4,3e-4]}],"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1}]}],
"accessors":[{"bufferView":0,"componentType":5123,"count":8,"type":"VEC3"},
{"bufferView":1,"componentType":5123,"count":18,"type":"SCALAR"}],
"bufferViews":[{"byteStride":8,"extensions":{"EXT_meshopt_compression":
{"buffer":0,"byteLength":83,"byteStride":8,"mode":"ATTRIBUTES","count":8}}},
{"extensions":{"EXT_meshopt_compression":
{"buffer":0,"byteOffset":84,"byteLength":23,"byteStride":2,"mode":"TRIANGLES","count":18}}}],
"buffers":[{"uri":"data:application/octet-stream;base64,)"
    "oAEMPwAAZGNkYwEMPwAAZmVmZQEAwAAAZQEAwAAAGAEzzAAAzc7NzAEzzAAAMjEyTAAAAAAA"
    "AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA4fAAMBAAEAB2h1ZneKmGZYlomAFpAAAA"
    R"("}]})";

std::string gltf_seed() {
    return std::string(gltf_seed_before_buffer) +
           R"(,"uri":"data:application/octet-stream;base64,)"
           R"(AAAAAAAAAAAAAAAAAAAAAAAAAAAAAIA/AACAPwAAAAAAAAAAAAAAAAEAAAACAAAAAAAAAAAAgD8AAABA"}]})";
}

std::string glb_seed() {
    const struct {
        std::array<float, 9> corners{0, 0, 0, 0, 0, 1, 1, 0, 0};
        std::array<std::uint32_t, 3> indices{0, 1, 2};
        std::array<float, 3> seconds{0, 1, 2};
    } binary;
    std::string json = std::string(gltf_seed_before_buffer) + "}]}";
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto number = [](std::size_t value) {
        return std::string(text_of(Buffer().append_number(value, 4).bytes()));
    };
    const std::string chunks = number(json.size()) + "JSON" + json + number(sizeof binary) + "BIN" +
                               '\0' + std::string(text_of(std::as_bytes(std::span(&binary, 1))));
    return "glTF" + number(2) + number(12 + chunks.size()) + chunks;
}

std::string seed(Form form, std::string_view bytes) {
    return static_cast<char>(form) + std::string(bytes);
}

Blob inflated(const Blob& sent) {
    Reader reader(Bytes(sent).subspan(6));
    Blob plain(reader.take_number(4));
    uLongf size = plain.size();
    uncompress(reinterpret_cast<Bytef*>(plain.data()), &size,
               reinterpret_cast<const Bytef*>(reader.rest().data()), reader.rest().size());
    return plain;
}

} // namespace

void run(Bytes input) {
    Reader reader(input);
    const auto form = static_cast<Form>(reader.take_number(1) % static_cast<int>(Form::count));
    const std::shared_ptr<const Level> level =
        form == Form::sent
            ? std::make_shared<const Level>(decode_level(reader.rest()))
            : load_level(scratch_file(form == Form::obj ? "a.obj" : "a.gltf", reader.rest()));
    const Blob sent = encode_level(level->data());
    expect(encode_level(decode_level(sent)) == sent, "a level survives being sent");
    const World world(level, 60);
    const BodyPath path{{0.4F, 1.8F}, {-9, 0, -9}, {9, 1, 9}, Tick{60}};
    for (const VolumeTouch& touch : world.volumes_touched(path)) {
        expect(touch.entered >= 0 && touch.entered <= 1, "a volume is entered on the way");
        expect((touch.destination != nullptr) == (touch.volume->kind == "teleport"),
               "every teleporter leads somewhere");
    }
}

std::vector<std::string> seeds() {
    const Blob sent =
        encode_level(load_level(scratch_file("a.gltf", bytes_of(gltf_seed())))->data());
    return {seed(Form::sent, text_of(sent)), seed(Form::sent, text_of(inflated(sent))),
            seed(Form::gltf, meshopt_seed),  seed(Form::obj, obj_seed),
            seed(Form::gltf, gltf_seed()),   seed(Form::gltf, glb_seed())};
}

} // namespace surefoot::fuzz
