#pragma once

// A level file's tree of nodes, before their names have been given a meaning.

#include "level/import/checked_file.hpp"
#include "level/import/transform.hpp"

#include <surefoot/level.hpp>

namespace surefoot::detail {

struct SceneMesh {
    std::string name;
    std::string material;
    std::vector<Triangle> triangles;
    /// Those that belong to no face.
    std::vector<Vec3> points;
};

template <class Value> struct TimedKey {
    float seconds = 0;
    Value value;
};

/// Replaces a node's placement. Both lists have a key, and are in order of time.
struct NodeMotion {
    float seconds = 0;
    std::vector<TimedKey<Vec3>> positions;
    std::vector<TimedKey<Rotation>> rotations;
    Vec3 scale;
};

struct SceneNode {
    std::string name;
    /// Relative to its parent.
    Transform placement;
    /// Only if it really moves.
    std::optional<NodeMotion> motion;
    /// Indices in `ImportedScene::meshes`.
    std::vector<std::size_t> meshes;
    std::vector<SceneNode> children;
};

struct ImportedScene {
    SceneNode root;
    std::vector<SceneMesh> meshes;
    /// False for OBJ, whose objects all sit at the origin.
    bool has_placements = true;
};

/// Throws `BadInput`.
ImportedScene import_scene(const CheckedFile& file);

} // namespace surefoot::detail
