// Reads only what a scene's geometry needs. Textures, cameras, skins and morph targets may be
// missing or broken.

#include "files/text_file.hpp"
#include "level/import/gltf_animations.hpp"
#include "level/import/gltf_container.hpp"
#include "level/import/mesh_decoders.hpp"
#include "level/import/names.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace surefoot::detail {
namespace gltf {
namespace {

constexpr int max_node_depth = 256;
constexpr std::size_t triangle_list = 4; // lower modes are points and lines
constexpr std::size_t triangle_strip = 5;
constexpr std::size_t triangle_fan = 6;

/// By its name, or by what the file uses it on.
bool is_only_for_looks(const std::string& name, const Json& document) {
    constexpr std::array words{"_material", "_texture", "_technique", "_light",
                               "_audio",    "_xmp",     "_visibility"};
    constexpr std::array lists{"materials", "textures", "images", "samplers", "cameras"};
    return std::ranges::any_of(words, [&](const char* word) { return name_has(name, word); }) ||
           std::ranges::any_of(lists, [&](const char* list) {
               const Json& users = member(document, list);
               return std::any_of(users.begin(), users.end(), [&](const Json& user) {
                   return !extension(user, name.c_str()).is_null();
               });
           });
}

void refuse_unknown_extensions(const Json& document) {
    std::set<std::string> fine{"KHR_draco_mesh_compression", "EXT_meshopt_compression",
                               "KHR_meshopt_compression",    "KHR_mesh_quantization",
                               "EXT_mesh_gpu_instancing",    "KHR_animation_pointer"};
    for (const Json& required : member(document, "extensionsRequired")) {
        const auto name = required.get<std::string>();
        if (fine.insert(name).second && !is_only_for_looks(name, document)) {
            throw BadInput("it requires the extension " + in_quotes(name) +
                           ", which is unknown and may change its geometry");
        }
    }
}

Label label_of(const Json& owner) {
    Label label{text_in(owner, "name")};
    const Json& extras = member(owner, "extras");
    if (!extras.is_object()) {
        return label;
    }
    const auto is_simple = [](const Json& part) { return part.is_primitive(); };
    for (const auto& [key, value] : extras.items()) {
        if (value.is_string()) {
            label.extras[key] = value.get<std::string>();
        } else if (value.is_boolean()) {
            label.extras[key] = value.get<bool>();
        } else if (value.is_number()) {
            label.extras[key] = value.get<double>();
        } else if (member(value, "type") == "Object") { // how Blender refers to another object
            label.extras[key] = text_in(value, "name");
        } else if (value.is_structured() && std::all_of(value.begin(), value.end(), is_simple)) {
            label.extras[key] = value.dump(-1, ' ', false, Json::error_handler_t::replace);
        }
    }
    return label;
}

/// In floats, and with the rotation as it is written, as glTF's own formula has it.
Transform placement_from(const NodeParts& parts) {
    const auto [x, y, z, w] = parts.rotation;
    const Vec3 at = parts.translation;
    const auto row = [size = parts.scale](float a, float b, float c, float shift) {
        return std::array<double, 4>{a * size.x, b * size.y, c * size.z, shift};
    };
    return {{row(1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w), at.x),
             row(2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w), at.y),
             row(2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y), at.z)}};
}

Transform placement_of(const Json& node) {
    const Json& matrix = member(node, "matrix");
    if (matrix.is_null()) {
        return placement_from(parts_of(node));
    }
    if (!matrix.is_array() || matrix.size() != 16) {
        throw BadInput("a node's matrix has the wrong number of parts");
    }
    Transform placement;
    for (std::size_t i = 0; i < 12; ++i) {
        placement.rows[i / 4][i % 4] = matrix[i % 4 * 4 + i / 4].get<float>();
    }
    return placement;
}

std::size_t triangles_in(std::size_t corners, std::size_t mode) {
    return mode == triangle_list ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
}

std::vector<Triangle> triangles_of(const std::vector<float>& coordinates,
                                   const std::vector<std::uint32_t>& indices, std::size_t mode) {
    const auto corner = [&](std::size_t place) {
        const std::size_t first = std::size_t{3} * indices[place];
        if (first >= coordinates.size()) {
            throw BadInput("a face has an index past the end of its vertices");
        }
        return Vec3{coordinates[first], coordinates[first + 1], coordinates[first + 2]};
    };
    std::vector<Triangle> triangles(triangles_in(indices.size(), mode));
    for (std::size_t i = 0; i < triangles.size(); ++i) {
        if (mode == triangle_list) {
            triangles[i] = {corner(3 * i), corner(3 * i + 1), corner(3 * i + 2)};
        } else if (mode == triangle_strip) {
            triangles[i] = {corner(i + i % 2), corner(i + 1 - i % 2), corner(i + 2)};
        } else {
            triangles[i] = {corner(0), corner(i + 1), corner(i + 2)};
        }
    }
    return triangles;
}

class SceneReader {
public:
    SceneReader(GltfContainer container, std::string path)
        : document_(Json::parse(container.json)),
          accessors_(document_, std::move(container.binary), std::move(path)) {}

    ImportedScene read() {
        if (!text_in(member(document_, "asset"), "version").starts_with('2')) {
            throw BadInput("this is not a glTF 2 file");
        }
        refuse_unknown_extensions(document_);
        for (const Json& skin : member(document_, "skins")) {
            for (const Json& joint : member(skin, "joints")) {
                bones_.insert(joint.is_number_unsigned() ? joint.get<std::size_t>() : SIZE_MAX);
            }
        }
        read_children(scene_.root, root_nodes(), 1);
        read_motions(document_, accessors_, nodes_);
        return std::move(scene_);
    }

private:
    /// The parts of one glTF mesh.
    struct Primitives {
        std::vector<std::size_t> meshes;
        std::size_t triangles = 0;
    };

    static std::vector<std::size_t> indices_in(const Json& object, const char* list_name) {
        std::vector<std::size_t> indices;
        for (const Json& index : member(object, list_name)) {
            indices.push_back(whole(index, list_name));
        }
        return indices;
    }

    [[nodiscard]] std::vector<std::size_t> root_nodes() const {
        if (!member(document_, "scenes").empty()) {
            return indices_in(element(document_, "scenes", whole_in(document_, "scene", 0)),
                              "nodes");
        }
        std::set<std::size_t> children;
        for (const Json& node : member(document_, "nodes")) {
            const std::vector<std::size_t> own = indices_in(node, "children");
            children.insert(own.begin(), own.end());
        }
        std::vector<std::size_t> roots(member(document_, "nodes").size());
        std::iota(roots.begin(), roots.end(), 0);
        std::erase_if(roots, [&](std::size_t node) { return children.contains(node); });
        return roots;
    }

    void count_nodes(std::size_t more, int depth) {
        node_count_ += more;
        if (node_count_ > max_level_nodes || (more > 0 && depth > max_node_depth)) {
            throw BadInput("the nodes and instances are past the limit of " +
                           std::to_string(max_level_nodes) + ", nested " +
                           std::to_string(max_node_depth) + " deep");
        }
    }

    void count_triangles(std::size_t more) {
        scene_.triangles += more;
        if (scene_.triangles > max_level_triangles) {
            throw BadInput("there are more than the limit of " +
                           std::to_string(max_level_triangles) + " triangles");
        }
    }

    /// No child is added to `parent` afterwards, so pointers to these hold.
    void read_children(SceneNode& parent, const std::vector<std::size_t>& indices, int depth) {
        count_nodes(indices.size(), depth);
        const std::size_t first = parent.children.size();
        parent.children.resize(first + indices.size());
        for (std::size_t i = 0; i < indices.size(); ++i) {
            read_node(parent.children[first + i], indices[i], depth);
        }
    }

    void read_node(SceneNode& made, std::size_t index, int depth) {
        const Json& node = element(document_, "nodes", index);
        if (!nodes_.emplace(index, &made).second) {
            throw BadInput("node " + std::to_string(index) + " is in a cycle or has two parents");
        }
        made.label = label_of(node);
        made.placement = placement_of(node);
        made.is_empty = !node.contains("mesh") && !node.contains("camera") &&
                        extension(node, "KHR_lights_punctual").is_null() && !bones_.contains(index);
        if (node.contains("mesh")) {
            const Primitives& mesh = use_mesh(whole_in(node, "mesh"));
            const Json& instances =
                member(extension(node, "EXT_mesh_gpu_instancing"), "attributes");
            if (instances.empty()) {
                made.meshes = mesh.meshes;
            } else {
                add_instances(made, mesh, instances);
            }
        }
        read_children(made, indices_in(node, "children"), depth + 1);
    }

    /// Each becomes a child without a name.
    void add_instances(SceneNode& node, const Primitives& mesh, const Json& attributes) {
        const std::size_t count = accessors_.count(whole(attributes.front(), "attributes"));
        count_nodes(count, 0);
        count_triangles(mesh.triangles * (std::max<std::size_t>(count, 1) - 1));
        const auto column = [&](const char* name, std::size_t width) {
            std::vector<float> numbers;
            if (attributes.contains(name)) {
                numbers = accessors_.floats(whole_in(attributes, name), width);
                if (numbers.size() != count * width) {
                    throw BadInput("a node's lists of instances differ in length");
                }
            }
            return numbers;
        };
        const std::vector<float> at = column("TRANSLATION", 3);
        const std::vector<float> turn = column("ROTATION", 4);
        const std::vector<float> size = column("SCALE", 3);
        for (std::size_t i = 0; i < count; ++i) {
            const auto vector = [&](const std::vector<float>& list, Vec3 if_absent) {
                return list.empty() ? if_absent
                                    : Vec3{list[3 * i], list[3 * i + 1], list[3 * i + 2]};
            };
            const Rotation rotation = turn.empty() ? Rotation{}
                                                   : Rotation{turn[4 * i], turn[4 * i + 1],
                                                              turn[4 * i + 2], turn[4 * i + 3]};
            SceneNode& instance = node.children.emplace_back();
            instance.placement =
                Transform::from_parts(vector(at, {}), rotation, vector(size, {1, 1, 1}));
            instance.meshes = mesh.meshes;
        }
    }

    const Primitives& use_mesh(std::size_t index) {
        const auto [entry, is_new] = meshes_.try_emplace(index);
        Primitives& made = entry->second;
        if (!is_new) {
            count_triangles(made.triangles);
            return made;
        }
        const Json& mesh = element(document_, "meshes", index);
        const std::size_t label = add_label(mesh);
        for (const Json& primitive : member(mesh, "primitives")) {
            if (std::vector<Triangle> triangles = read_primitive(primitive); !triangles.empty()) {
                made.triangles += triangles.size();
                made.meshes.push_back(scene_.meshes.size());
                scene_.meshes.push_back({label, material_of(primitive), std::move(triangles)});
            }
        }
        return made;
    }

    /// Its triangles are counted before any room is made for them.
    std::vector<Triangle> read_primitive(const Json& primitive) {
        const std::size_t mode = whole_in(primitive, "mode", triangle_list);
        const Json& attributes = member(primitive, "attributes");
        if (mode < triangle_list || mode > triangle_fan || !attributes.contains("POSITION")) {
            return {};
        }
        const std::size_t positions = whole_in(attributes, "POSITION");
        const std::size_t corners = accessors_.count(whole_in(primitive, "indices", positions));
        const Json& draco = extension(primitive, "KHR_draco_mesh_compression");
        if (!draco.is_null()) {
            const std::string_view packed = accessors_.view(whole_in(draco, "bufferView"));
            count_triangles(std::max(triangles_in(corners, mode), draco_triangles(packed)));
            IndexedMesh mesh =
                decode_draco(packed, whole_in(member(draco, "attributes"), "POSITION"));
            const float unit = accessors_.unit(positions);
            for (float& coordinate : mesh.coordinates) {
                coordinate *= unit;
            }
            return triangles_of(mesh.coordinates, mesh.indices, triangle_list);
        }
        if (triangles_in(corners, mode) == 0) {
            return {};
        }
        count_triangles(triangles_in(corners, mode));
        if (positions != last_positions_) { // a mesh's primitives often share them
            coordinates_ = accessors_.floats(positions, 3);
            last_positions_ = positions;
        }
        if (primitive.contains("indices")) {
            return triangles_of(coordinates_, accessors_.indices(whole_in(primitive, "indices")),
                                mode);
        }
        std::vector<std::uint32_t> in_order(corners);
        std::iota(in_order.begin(), in_order.end(), 0U);
        return triangles_of(coordinates_, in_order, mode);
    }

    std::size_t add_label(const Json& owner) {
        scene_.labels.push_back(label_of(owner));
        return scene_.labels.size() - 1;
    }

    std::size_t material_of(const Json& primitive) {
        if (!primitive.contains("material")) {
            return 0;
        }
        const std::size_t index = whole_in(primitive, "material");
        if (!materials_.contains(index)) {
            materials_[index] = add_label(element(document_, "materials", index));
        }
        return materials_[index];
    }

    Json document_;
    Accessors accessors_;
    ImportedScene scene_;
    // What has been read, by its index in the file.
    std::map<std::size_t, SceneNode*> nodes_;
    std::map<std::size_t, Primitives> meshes_;
    std::map<std::size_t, std::size_t> materials_;
    std::set<std::size_t> bones_;
    std::size_t node_count_ = 0;
    std::size_t last_positions_ = SIZE_MAX;
    std::vector<float> coordinates_;
};

} // namespace
} // namespace gltf

ImportedScene read_gltf(const std::string& path) {
    std::string bytes = read_file_bytes(path, max_level_file_bytes);
    try {
        return gltf::SceneReader(open_gltf(std::move(bytes)), path).read();
    } catch (const BadInput& fault) {
        throw BadInput(path + ": " + fault.what());
    } catch (const gltf::Json::exception& fault) {
        std::string_view why = fault.what();
        take_until(why, ' '); // the library's error code
        throw BadInput(path + ": its JSON is broken or cut short: " +
                       std::string(why.substr(0, why.find("; last read"))));
    }
}

} // namespace surefoot::detail
