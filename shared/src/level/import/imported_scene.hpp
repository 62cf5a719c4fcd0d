#pragma once

// A level file's tree of nodes, before their names and properties have been given a meaning.

#include "level/import/transform.hpp"

#include <surefoot/level.hpp>

namespace surefoot::detail {

inline constexpr std::size_t max_level_file_bytes = std::size_t{1} << 30U;
inline constexpr std::size_t max_level_nodes = 200'000;

/// What a designer wrote on a node, a mesh or a material.
struct Label {
    std::string name;
    LevelProperties extras{};
};

/// Triangles of one material.
struct SceneMesh {
    /// Indices in `ImportedScene::labels`.
    std::size_t label = 0;
    std::size_t material = 0;
    std::vector<Triangle> triangles{};
    /// Those that belong to no face.
    std::vector<Vec3> points{};
};

enum class Interpolation : std::uint8_t { linear, step, cubic };

/// A position or a rotation over time.
struct Curve {
    Interpolation interpolation = Interpolation::linear;
    /// In order; at least one.
    std::vector<float> times;
    /// A value for each time. A cubic curve has a tangent before and after each value.
    std::vector<std::array<float, 4>> values;
};

/// Replaces a node's placement.
struct NodeMotion {
    /// The length of the clip.
    float seconds = 0;
    Curve position;
    Curve rotation;
    Vec3 scale;
};

struct SceneNode {
    Label label;
    /// Relative to its parent.
    Transform placement{};
    /// Only if it really moves.
    std::optional<NodeMotion> motion{};
    /// Indices in `ImportedScene::meshes`.
    std::vector<std::size_t> meshes{};
    std::vector<SceneNode> children{};
    /// It has no mesh, and is no camera, light or bone.
    bool is_empty = false;
};

struct ImportedScene {
    SceneNode root;
    std::vector<SceneMesh> meshes;
    /// Of meshes and materials. The first is blank.
    std::vector<Label> labels{Label{}};
    /// With each use of a mesh counted.
    std::size_t triangles = 0;
    /// False for OBJ, whose objects all sit at the origin.
    bool has_placements = true;
};

// These throw `BadInput`, naming the file.

ImportedScene read_obj(const std::string& path);
/// Reads `.glb` as well.
ImportedScene read_gltf(const std::string& path);

} // namespace surefoot::detail
