#pragma once

#include "level/import/scene.hpp"

namespace surefoot::detail {

/// A node after its ancestors, from the root down.
using NodePath = std::vector<const SceneNode*>;

/// Where the path's last node is in the level, with every animation at its start.
Transform starting_placement(const NodePath& path);

/// The poses of the path's last node, until the longest animation on the path ends. Throws
/// `BadInput` if there would be too many.
std::vector<Keyframe> sample_keyframes(const NodePath& path);

} // namespace surefoot::detail
