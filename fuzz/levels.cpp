// Levels as a server sends them, and as OBJ, glTF and GLB files. The first byte says which.

#include "harness/target.hpp"
#include "link/buffer.hpp"
#include "link/reader.hpp"
#include "wire/level_codec.hpp"

#include <surefoot/level.hpp>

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
usemtl ice
f 1/1/1 2/1/1 3/1/1 4/1/1 5/1/1
o spawn
v -2 0 0
v -2 0 1
v -1 0 0
f -3 -2 \
 -1
)";

constexpr std::string_view gltf_seed_before_buffer = R"({"asset":{"version":"2.0"},"scene":0,
"scenes":[{"nodes":[0,2]}],
"nodes":[{"mesh":0,"children":[1],"scale":[4,1,4]},{"name":"spawn","translation":[0.2,0,0.2]},
{"name":"platform","mesh":0,"rotation":[0,0,0,1]}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0},"indices":1,"mode":4,"material":0}]}],
"materials":[{"name":"ice"}],
"animations":[{"samplers":[{"input":2,"output":0,"interpolation":"LINEAR"}],
"channels":[{"sampler":0,"target":{"node":2,"path":"translation"}}]}],
"accessors":[{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"},
{"bufferView":1,"componentType":5125,"count":3,"type":"SCALAR"},
{"bufferView":1,"byteOffset":12,"componentType":5126,"count":3,"type":"SCALAR"}],
"bufferViews":[{"buffer":0,"byteLength":36,"byteStride":12},
{"buffer":0,"byteOffset":36,"byteLength":24}],
"buffers":[{"byteLength":60)";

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
}

std::vector<std::string> seeds() {
    LevelData level = load_level(scratch_file("a.gltf", bytes_of(gltf_seed())))->data();
    level.jump_pads = load_level("arena")->data().jump_pads;
    return {seed(Form::sent, text_of(encode_level(level))), seed(Form::obj, obj_seed),
            seed(Form::gltf, gltf_seed()), seed(Form::gltf, glb_seed())};
}

} // namespace surefoot::fuzz
