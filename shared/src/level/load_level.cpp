#include "files/words.hpp"
#include "level/built_in_levels.hpp"
#include "level/import/scene_level.hpp"

#include <surefoot/error.hpp>

#include <filesystem>

namespace surefoot {
namespace {

void scale_triangles(std::vector<Triangle>& triangles, float scale) {
    for (Triangle& face : triangles) {
        face = {face.a * scale, face.b * scale, face.c * scale, face.surface, face.material};
    }
}

Position scaled(Position at, float scale) { return {at.x * scale, at.y * scale, at.z * scale}; }

void scale_level(LevelData& level, float scale) {
    scale_triangles(level.triangles, scale);
    for (Spawn& spawn : level.spawns) {
        spawn.position = scaled(spawn.position, scale);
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
    for (LevelMarker& marker : level.markers) {
        marker.pose.position = scaled(marker.pose.position, scale);
    }
    for (LevelVolume& volume : level.volumes) {
        volume.box = {volume.box.min * scale, volume.box.max * scale};
    }
}

LevelData built_in(const std::string& name, float scale) {
    LevelData level = name == "arena"    ? detail::arena_level()
                      : name == "course" ? detail::course_level()
                                         : detail::flat_level();
    scale_level(level, scale);
    return level;
}

/// Nothing for a built-in level.
std::optional<detail::CheckedFile> check_file(const std::string& name_or_path) {
    const std::string name = detail::lower_case(name_or_path);
    if (name == "arena" || name == "course" || name == "flat") {
        return std::nullopt;
    }
    if (name.ends_with(".obj")) {
        return detail::check_obj(name_or_path);
    }
    if (name.ends_with(".gltf") || name.ends_with(".glb")) {
        return detail::check_gltf(name_or_path);
    }
    std::error_code unknown;
    throw BadInput(
        name_or_path + ": " +
        (std::filesystem::is_directory(name_or_path, unknown) ? "this is a folder; " : "") +
        "a level is arena, course, flat, or an .obj, .gltf or .glb file");
}

} // namespace

std::shared_ptr<const Level> load_level(const std::string& name_or_path,
                                        const LevelOptions& options) {
    if (!(options.scale > 0) || !std::isfinite(options.scale)) {
        throw BadInput("the level's scale is " + detail::number_text(options.scale) +
                       ", but must be a number above 0");
    }
    std::optional<detail::CheckedFile> file = check_file(name_or_path);
    try {
        LevelData level = file
                              ? detail::level_from_scene(detail::import_scene(*file), options.scale)
                              : built_in(detail::lower_case(name_or_path), options.scale);
        file.reset(); // baking a large level needs the memory
        if (options.spawn) {
            level.spawns = {{*options.spawn, 0}};
            for (LevelMarker& marker : level.markers) {
                marker.spawn.reset();
            }
        }
        return std::make_shared<const Level>(std::move(level));
    } catch (const BadInput& fault) {
        throw BadInput(name_or_path + ": " + fault.what());
    }
}

} // namespace surefoot
