#pragma once

// The boxes of pads and volumes, which are turned with their nodes.

#include "level/import/imported_scene.hpp"

namespace surefoot::detail {

/// Gathers geometry in a box that is turned in a given way.
class TurnedBox {
public:
    explicit TurnedBox(Rotation rotation);

    void add(Vec3 point);
    void add(const SceneMesh& mesh, const Transform& placement);
    /// A node's meshes, and those of everything below it.
    void add_tree(const SceneNode& node, const Transform& placement, const ImportedScene& scene);
    /// Along whichever of its axes is nearest to upright.
    void grow(float below, float above);

    [[nodiscard]] bool is_empty() const { return own_.min.x > own_.max.x; }
    /// The box before it is turned about its centre, and that turn, relative to a pose.
    [[nodiscard]] std::pair<Bounds, Rotation> seen_from(const Pose& frame) const;

private:
    Rotation rotation_;
    /// Along its own axes, from the level's origin.
    Bounds own_;
};

/// Whether a box that is turned this way still lies along the level's axes.
bool keeps_axes(Rotation rotation);

} // namespace surefoot::detail
