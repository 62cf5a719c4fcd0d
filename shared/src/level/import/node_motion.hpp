#pragma once

#include "level/import/imported_scene.hpp"

namespace surefoot::detail {

/// A node after some of its ancestors, from the top down.
using NodePath = std::vector<const SceneNode*>;

/// Relative to its parent, at the start of its animation.
Transform starting_placement(const SceneNode& node);

/// The poses of the path's last node, until the longest animation on the path ends. The path hangs
/// from `base`. A step becomes two keyframes with one time, and a curve as many as it takes to stay
/// within a quarter of a millimetre. Throws `BadInput` if there would be too many.
std::vector<Keyframe> sample_keyframes(const Transform& base, const NodePath& path);

} // namespace surefoot::detail
