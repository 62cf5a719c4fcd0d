#pragma once

#include "harness/process.hpp"
#include "saved_forms.hpp"

#include <surefoot/world.hpp>

#include <map>

namespace surefoot::testing {

/// Writes a glTF file piece by piece. Mesh 0 is a floor tile, and mesh 1 a cube, both 2 m across.
class GltfFile {
public:
    GltfFile() {
        mesh(floats("VEC3", {-1, 0, -1, -1, 0, 1, 1, 0, 1, -1, 0, -1, 1, 0, 1, 1, 0, -1}));
        std::vector<Triangle> cube;
        add_box(cube, {{-1, -1, -1}, {1, 1, 1}});
        std::vector<float> corners;
        for (const Triangle& face : cube) {
            for (const Vec3 corner : {face.a, face.b, face.c}) {
                corners.insert(corners.end(), {corner.x, corner.y, corner.z});
            }
        }
        mesh(floats("VEC3", corners));
    }

    /// Adds to one of the document's lists, and gives the index as text.
    std::string add(const std::string& list, const std::string& item) {
        lists_[list].push_back(item);
        return std::to_string(lists_[list].size() - 1);
    }
    std::string node(const std::string& members) { return add("nodes", '{' + members + '}'); }
    std::string mesh(const std::string& positions, const std::string& more = "") {
        return add("meshes", R"({"primitives": [{"attributes": {"POSITION": )" + positions + '}' +
                                 more + "}]}");
    }
    std::string view(const std::string& bytes) {
        buffer_ += bytes;
        return add("bufferViews", R"({"buffer": 0, "byteOffset": )" +
                                      std::to_string(buffer_.size() - bytes.size()) +
                                      R"(, "byteLength": )" + std::to_string(bytes.size()) + '}');
    }
    template <class Number>
    std::string accessor(const std::string& type, const std::vector<Number>& numbers,
                         const std::string& component) {
        const std::size_t width = type == "SCALAR" ? 1 : type.back() - '0';
        const std::string bytes(reinterpret_cast<const char*>(numbers.data()),
                                numbers.size() * sizeof(Number));
        return add("accessors", R"({"bufferView": )" + view(bytes) + R"(, "type": ")" + type +
                                    R"(", "count": )" + std::to_string(numbers.size() / width) +
                                    R"(, "componentType": )" + component + '}');
    }
    std::string floats(const std::string& type, const std::vector<float>& numbers) {
        return accessor(type, numbers, "5126");
    }
    /// A clip of its own, with one channel.
    void animate(const std::string& target, const std::string& path,
                 const std::vector<float>& times, const std::string& values,
                 const std::string& interpolation = "LINEAR") {
        add("animations", R"({"samplers": [{"input": )" + floats("SCALAR", times) +
                              R"(, "output": )" + values + R"(, "interpolation": ")" +
                              interpolation +
                              R"("}], "channels": [{"sampler": 0, "target": {"node": )" + target +
                              R"(, "path": ")" + path + R"("}}]})");
    }

    [[nodiscard]] std::shared_ptr<const Level> load(const LevelOptions& options = {}) const {
        std::string json = R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "map.bin"}])";
        for (const auto& [name, items] : lists_) {
            json += ", \"" + name + "\": [";
            for (const std::string& item : items) {
                json += item + ',';
            }
            json.back() = ']';
        }
        const TempFolder folder;
        folder.write("map.bin", buffer_);
        return load_level(folder.write("map.gltf", json + '}'), options);
    }
    [[nodiscard]] std::string why_refused() const {
        return refusal([&] { return load(); });
    }

private:
    std::map<std::string, std::vector<std::string>> lists_;
    std::string buffer_;
};

template <class Point> bool is_near(Point a, Point b, float within = 1e-3F) {
    return length(a - b) <= within;
}

} // namespace surefoot::testing
