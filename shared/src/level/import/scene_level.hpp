#pragma once

#include "level/import/scene.hpp"

namespace surefoot::detail {

/// Turns nodes into triangles, spawn points, platforms and jump pads, as their names and
/// animations say. `scale` multiplies every length. Throws `BadInput`.
LevelData level_from_scene(const ImportedScene& scene, float scale);

} // namespace surefoot::detail
