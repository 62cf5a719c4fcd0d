#include "files/words.hpp"
#include "level/built_in_levels.hpp"

#include <surefoot/error.hpp>

namespace surefoot {
namespace {

void scale_triangles(std::vector<Triangle>& triangles, float scale) {
    for (Triangle& face : triangles) {
        face = {face.a * scale, face.b * scale, face.c * scale, face.surface};
    }
}

void scale_level(LevelData& level, float scale) {
    scale_triangles(level.triangles, scale);
    for (Spawn& spawn : level.spawns) {
        const Position at = spawn.position;
        spawn.position = {at.x * scale, at.y * scale, at.z * scale};
    }
    for (Platform& platform : level.platforms) {
        scale_triangles(platform.triangles, scale);
        for (Keyframe& keyframe : platform.keyframes) {
            keyframe.position = keyframe.position * scale;
        }
    }
    for (JumpPad& pad : level.jump_pads) {
        pad.volume = {pad.volume.min * scale, pad.volume.max * scale};
    }
}

LevelData read_level(const std::string& name_or_path) {
    const std::string name = detail::lower_case(name_or_path);
    if (name == "arena") {
        return detail::arena_level();
    }
    if (name == "flat") {
        return detail::flat_level();
    }
    throw BadInput(name_or_path + ": a level is arena, flat, or an .obj, .gltf or .glb file");
}

} // namespace

std::shared_ptr<const Level> load_level(const std::string& name_or_path,
                                        const LevelOptions& options) {
    if (!(options.scale > 0) || !std::isfinite(options.scale)) {
        throw BadInput("the level's scale is " + detail::number_text(options.scale) +
                       ", but must be a number above 0");
    }
    LevelData level = read_level(name_or_path);
    scale_level(level, options.scale);
    if (options.spawn) {
        level.spawns = {{*options.spawn, 0}};
    }
    try {
        return std::make_shared<const Level>(std::move(level));
    } catch (const BadInput& fault) {
        throw BadInput(name_or_path + ": " + fault.what());
    }
}

} // namespace surefoot
