#include "level/import/scene_level.hpp"

namespace surefoot::detail {

ImportedLevel import_level(const std::string& path, LevelFile kind, const LevelOptions& options) {
    const ImportedScene scene = kind == LevelFile::obj ? read_obj(path) : read_gltf(path);
    try {
        return level_from_scene(scene, options);
    } catch (const BadInput& fault) {
        throw BadInput(path + ": " + fault.what());
    }
}

} // namespace surefoot::detail
