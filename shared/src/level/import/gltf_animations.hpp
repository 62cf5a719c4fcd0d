#pragma once

#include "level/import/gltf_accessors.hpp"
#include "level/import/imported_scene.hpp"

namespace surefoot::detail::gltf {

/// A node's `translation`, `rotation` and `scale`, or their defaults.
struct NodeParts {
    Vec3 translation;
    Rotation rotation{};
    Vec3 scale{1, 1, 1};
};

/// Throws `BadInput`.
NodeParts parts_of(const Json& node);

/// Gives each node the first clip that moves it. They are listed by their index in the file.
/// Throws `BadInput`.
void read_motions(const Json& document, Accessors& accessors,
                  const std::map<std::size_t, SceneNode*>& nodes);

} // namespace surefoot::detail::gltf
