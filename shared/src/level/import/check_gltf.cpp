#include "files/text_file.hpp"
#include "files/words.hpp"
#include "level/import/checked_file.hpp"
#include "level/import/gltf_container.hpp"

#include <surefoot/error.hpp>
#include <surefoot/level.hpp>

#include <nlohmann/json.hpp>

#include <set>

namespace surefoot::detail {
namespace {

using Json = nlohmann::json;

constexpr int max_node_depth = 256;
constexpr std::size_t max_accessor_count = 3 * max_level_triangles;
constexpr std::size_t float_component = 5126;
constexpr std::size_t triangle_list = 4; // lower modes are points and lines
constexpr std::size_t triangle_fan = 6;

/// Null if it is absent.
const Json& member(const Json& object, const char* name) {
    static const Json absent;
    const auto found = object.find(name);
    return found == object.end() ? absent : *found;
}

std::size_t whole(const Json& value, const std::string& name) {
    const double number = value.is_number() ? value.get<double>() : -1;
    if (number < 0 || number > UINT32_MAX || number != std::floor(number)) {
        throw BadInput("'" + name + "' is missing or is not a valid count or index");
    }
    return static_cast<std::size_t>(number);
}

std::size_t whole_in(const Json& object, const char* name) {
    return whole(member(object, name), name);
}

std::size_t whole_in(const Json& object, const char* name, std::size_t if_absent) {
    return object.contains(name) ? whole_in(object, name) : if_absent;
}

std::string text_in(const Json& object, const char* name) {
    const Json& text = member(object, name);
    return text.is_string() ? text.get<std::string>() : "";
}

const Json& element(const Json& object, const char* list_name, std::size_t index) {
    const Json& list = member(object, list_name);
    if (!list.is_array() || index >= list.size()) {
        throw BadInput("the index " + std::to_string(index) + " is past the end of '" + list_name +
                       "'");
    }
    return list[index];
}

std::size_t index_bytes(const Json& indices) {
    switch (whole_in(indices, "componentType")) {
    case 5121: return 1;
    case 5123: return 2;
    case 5125: return 4;
    default: throw BadInput("indices must be unsigned integers");
    }
}

void refuse_packed_geometry(const Json& document) {
    for (const Json& name : member(document, "extensionsUsed")) {
        if (name == "KHR_draco_mesh_compression" || name == "EXT_meshopt_compression" ||
            name == "KHR_meshopt_compression" || name == "EXT_mesh_gpu_instancing") {
            throw BadInput("it uses " + name.get<std::string>() +
                           "; export it again without compression and GPU instances");
        }
    }
}

/// Builds a new document from only what the scene's geometry needs, checking each part as it is
/// copied. Textures, cameras, skins and extensions never get that far.
class GltfChecker {
public:
    GltfChecker(GltfContainer container, std::string path)
        : path_(std::move(path)), binary_(std::move(container.binary)),
          source_(Json::parse(container.json)) {}

    CheckedFile check() {
        if (!text_in(member(source_, "asset"), "version").starts_with('2')) {
            throw BadInput("this is not a glTF 2 file");
        }
        refuse_packed_geometry(source_);
        Json roots = Json::array();
        for (const std::size_t root : root_nodes()) {
            roots.push_back(copy_node(root, 1));
        }
        for (const Json& animation : member(source_, "animations")) {
            copy_animation(animation);
        }
        copy_["asset"]["version"] = "2.0";
        copy_["scene"] = 0;
        copy_["scenes"][0]["nodes"] = roots;
        file_.main_part = "level.gltf";
        file_.parts[file_.main_part] = copy_.dump(-1, ' ', false, Json::error_handler_t::replace);
        return std::move(file_);
    }

private:
    struct CopiedMesh {
        std::size_t index = 0;
        std::size_t triangles = 0;
    };

    std::size_t append(const char* list_name, Json item) {
        copy_[list_name].push_back(std::move(item));
        return copy_[list_name].size() - 1;
    }

    [[nodiscard]] std::vector<std::size_t> root_nodes() const {
        std::vector<std::size_t> roots;
        if (!member(source_, "scenes").empty()) {
            const Json& scene = element(source_, "scenes", whole_in(source_, "scene", 0));
            for (const Json& root : member(scene, "nodes")) {
                roots.push_back(whole(root, "nodes"));
            }
            return roots;
        }
        std::set<std::size_t> children;
        for (const Json& node : member(source_, "nodes")) {
            for (const Json& child : member(node, "children")) {
                children.insert(whole(child, "children"));
            }
        }
        for (std::size_t node = 0; node < member(source_, "nodes").size(); ++node) {
            if (!children.contains(node)) {
                roots.push_back(node);
            }
        }
        return roots;
    }

    std::size_t copy_node(std::size_t index, int depth) {
        const Json& node = element(source_, "nodes", index);
        const std::size_t place = file_.node_names.size();
        if (!nodes_.emplace(index, place).second) {
            throw BadInput("node " + std::to_string(index) + " is in a cycle or has two parents");
        }
        if (depth > max_node_depth || place == max_level_nodes) {
            throw BadInput("the nodes are past the limit of " + std::to_string(max_level_nodes) +
                           ", nested " + std::to_string(max_node_depth) + " deep");
        }
        file_.node_names.push_back(text_in(node, "name"));
        append("nodes", placement(node));
        copy_["nodes"][place]["name"] = std::to_string(place);
        if (node.contains("mesh")) {
            use_mesh(whole_in(node, "mesh"), place);
        }
        for (const Json& child : member(node, "children")) {
            const std::size_t copied = copy_node(whole(child, "children"), depth + 1);
            copy_["nodes"][place]["children"].push_back(copied);
        }
        return place;
    }

    /// With the defaults written out, so that an animation gets keys for what it leaves alone.
    static Json placement(const Json& node) {
        Json made{{"translation", {0, 0, 0}}, {"rotation", {0, 0, 0, 1}}, {"scale", {1, 1, 1}}};
        if (node.contains("matrix")) {
            made["matrix"] = std::array<double, 16>{};
        }
        for (const auto& [name, numbers] : made.items()) {
            const Json& given = member(node, name.c_str());
            if (given.is_null()) {
                continue;
            }
            if (given.size() != numbers.size()) {
                throw BadInput("a node's " + name + " has the wrong number of parts");
            }
            numbers = given.get<std::vector<double>>();
        }
        return made;
    }

    void use_mesh(std::size_t index, std::size_t node) {
        if (!meshes_.contains(index)) {
            meshes_[index] = copy_mesh(element(source_, "meshes", index));
        }
        const CopiedMesh mesh = meshes_[index];
        if (mesh.triangles > 0) {
            copy_["nodes"][node]["mesh"] = mesh.index;
        }
        file_.triangles += mesh.triangles;
        if (file_.triangles > max_level_triangles) {
            throw BadInput("there are more than the limit of " +
                           std::to_string(max_level_triangles) + " triangles");
        }
    }

    CopiedMesh copy_mesh(const Json& mesh) {
        Json primitives = Json::array();
        std::size_t triangles = 0;
        for (const Json& primitive : member(mesh, "primitives")) {
            if (const std::size_t count = triangles_in(primitive); count > 0) {
                triangles += count;
                primitives.push_back(copy_primitive(primitive));
            }
        }
        return {triangles == 0
                    ? 0
                    : append("meshes", {{"name", short_name(mesh)}, {"primitives", primitives}}),
                triangles};
    }

    /// assimp's strings have a fixed size.
    static std::string short_name(const Json& named) {
        return text_in(named, "name").substr(0, 300);
    }

    [[nodiscard]] std::size_t triangles_in(const Json& primitive) const {
        const std::size_t mode = whole_in(primitive, "mode", triangle_list);
        const Json& attributes = member(primitive, "attributes");
        if (mode < triangle_list || mode > triangle_fan || !attributes.contains("POSITION")) {
            return 0;
        }
        const std::size_t accessor =
            whole_in(primitive, "indices", whole_in(attributes, "POSITION"));
        const std::size_t corners = whole_in(element(source_, "accessors", accessor), "count");
        return mode == triangle_list ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
    }

    Json copy_primitive(const Json& primitive) {
        Json made{{"mode", whole_in(primitive, "mode", triangle_list)}};
        made["attributes"]["POSITION"] =
            copy_floats(whole_in(member(primitive, "attributes"), "POSITION"), 3);
        if (primitive.contains("indices")) {
            const Json& indices = element(source_, "accessors", whole_in(primitive, "indices"));
            made["indices"] = copy_accessor(indices, "SCALAR", index_bytes(indices));
        }
        if (primitive.contains("material")) {
            made["material"] = material_named(
                short_name(element(source_, "materials", whole_in(primitive, "material"))));
        }
        return made;
    }

    std::size_t material_named(const std::string& name) {
        if (!materials_.contains(name)) {
            materials_[name] = append("materials", {{"name", name}});
        }
        return materials_[name];
    }

    void copy_animation(const Json& animation) {
        Json made;
        for (const Json& channel : member(animation, "channels")) {
            const Json& target = member(channel, "target");
            const std::string path = text_in(target, "path");
            const auto node = nodes_.find(whole_in(target, "node", SIZE_MAX));
            if (node == nodes_.end() || (path != "translation" && path != "rotation")) {
                continue;
            }
            made["channels"].push_back({{"sampler", made["samplers"].size()},
                                        {"target", {{"node", node->second}, {"path", path}}}});
            made["samplers"].push_back(
                copy_sampler(element(animation, "samplers", whole_in(channel, "sampler")),
                             path == "rotation" ? 4 : 3));
        }
        if (!made.is_null()) {
            append("animations", std::move(made));
        }
    }

    Json copy_sampler(const Json& sampler, std::size_t width) {
        const bool cubic = text_in(sampler, "interpolation") == "CUBICSPLINE";
        const std::size_t times = copy_floats(whole_in(sampler, "input"), 1);
        const std::size_t values = copy_floats(whole_in(sampler, "output"), width);
        if (whole_in(copy_["accessors"][times], "count") * (cubic ? 3 : 1) !=
            whole_in(copy_["accessors"][values], "count")) {
            throw BadInput("an animation's times and values differ in number");
        }
        return {{"input", times},
                {"output", values},
                {"interpolation", cubic ? "CUBICSPLINE" : "LINEAR"}};
    }

    std::size_t copy_floats(std::size_t index, std::size_t width) {
        const Json& accessor = element(source_, "accessors", index);
        if (whole_in(accessor, "componentType") != float_component) {
            throw BadInput("accessor " + std::to_string(index) +
                           " is quantized; export the level again with floats");
        }
        return copy_accessor(accessor, width == 1 ? "SCALAR" : "VEC" + std::to_string(width),
                             width * sizeof(float));
    }

    std::size_t copy_accessor(const Json& accessor, const std::string& type, std::size_t bytes) {
        const std::size_t count = whole_in(accessor, "count");
        if (text_in(accessor, "type") != type || count == 0) {
            throw BadInput("an accessor is empty or is not of the type " + type);
        }
        values_ += count;
        if (count > max_accessor_count || values_ > 8 * max_accessor_count) {
            throw BadInput("there are more vertices than the limit of " +
                           std::to_string(max_level_triangles) + " triangles allows");
        }
        const Json& sparse = member(accessor, "sparse");
        const bool starts_as_zeros = !sparse.is_null() && !accessor.contains("bufferView");
        Json made = starts_as_zeros ? Json() : copy_range(accessor, count, bytes);
        made["count"] = count;
        made["type"] = type;
        made["componentType"] = whole_in(accessor, "componentType");
        if (!sparse.is_null()) {
            made["sparse"] = copy_sparse(sparse, bytes);
        }
        return append("accessors", std::move(made));
    }

    Json copy_sparse(const Json& sparse, std::size_t bytes) {
        const std::size_t count = whole_in(sparse, "count");
        const Json& indices = member(sparse, "indices");
        Json made{{"count", count},
                  {"indices", copy_range(indices, count, index_bytes(indices))},
                  {"values", copy_range(member(sparse, "values"), count, bytes)}};
        made["indices"]["componentType"] = whole_in(indices, "componentType");
        return made;
    }

    /// Packs the elements into a buffer view of their own, with no stride and no offset.
    Json copy_range(const Json& user, std::size_t count, std::size_t bytes) {
        const Json& view = element(source_, "bufferViews", whole_in(user, "bufferView"));
        const std::string& buffer = buffer_at(whole_in(view, "buffer"));
        const std::size_t view_start = whole_in(view, "byteOffset", 0);
        const std::size_t view_length = whole_in(view, "byteLength");
        const std::size_t start = whole_in(user, "byteOffset", 0);
        const std::size_t stride = std::max(whole_in(view, "byteStride", 0), bytes);
        if (view_start + view_length > buffer.size()) {
            throw BadInput("a buffer is cut short: a view reaches past its end");
        }
        if (count == 0 || start + (count - 1) * stride + bytes > view_length) {
            throw BadInput("an accessor reaches past the end of its buffer view");
        }
        std::string& packed = file_.parts["level.bin"];
        packed.resize((packed.size() + 3) / 4 * 4);
        const std::size_t made =
            append("bufferViews",
                   {{"buffer", 0}, {"byteOffset", packed.size()}, {"byteLength", count * bytes}});
        for (std::size_t i = 0; i < count; ++i) {
            packed.append(buffer, view_start + start + i * stride, bytes);
        }
        copy_["buffers"][0] = {{"uri", "level.bin"}, {"byteLength", packed.size()}};
        return {{"bufferView", made}};
    }

    const std::string& buffer_at(std::size_t index) {
        const Json& buffer = element(source_, "buffers", index);
        if (!buffer.contains("uri")) {
            return binary_;
        }
        if (!buffers_.contains(index)) {
            buffers_[index] = read_gltf_uri(text_in(buffer, "uri"), path_);
            buffer_bytes_ += buffers_[index].size();
            if (buffer_bytes_ > max_level_file_bytes) {
                throw BadInput("its buffers together are past the limit of " +
                               std::to_string(max_level_file_bytes / mebibyte) + " MiB");
            }
        }
        return buffers_[index];
    }

    std::string path_;
    std::string binary_;
    Json source_;
    Json copy_;
    // What has been copied or read, by its index or name in the source.
    std::map<std::size_t, std::size_t> nodes_;
    std::map<std::size_t, CopiedMesh> meshes_;
    std::map<std::string, std::size_t> materials_;
    std::map<std::size_t, std::string> buffers_;
    std::size_t buffer_bytes_ = 0;
    std::size_t values_ = 0;
    CheckedFile file_;
};

} // namespace

CheckedFile check_gltf(const std::string& path) {
    std::string bytes = read_file_bytes(path, max_level_file_bytes);
    try {
        return GltfChecker(open_gltf(std::move(bytes)), path).check();
    } catch (const BadInput& fault) {
        throw BadInput(path + ": " + fault.what());
    } catch (const Json::exception& fault) {
        std::string_view why = fault.what();
        take_until(why, ' '); // the library's error code
        throw BadInput(path + ": its JSON is broken or cut short: " +
                       std::string(why.substr(0, why.find("; last read"))));
    }
}

} // namespace surefoot::detail
