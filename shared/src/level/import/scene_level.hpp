#pragma once

#include "level/import/imported_scene.hpp"
#include "level/import_level.hpp"

namespace surefoot::detail {

/// Turns nodes into triangles, markers, volumes, platforms and jump pads, as their names,
/// properties and animations say. Throws `BadInput`.
ImportedLevel level_from_scene(const ImportedScene& scene, const LevelOptions& options);

} // namespace surefoot::detail
