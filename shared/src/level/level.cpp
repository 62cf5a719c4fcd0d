#include "collision/boxes.hpp"
#include "collision/level_geometry.hpp"
#include "collision/poses.hpp"
#include "level/level_checks.hpp"
#include "level/level_hash.hpp"
#include "level/spawn_finder.hpp"

namespace surefoot {
namespace {

template <class Value> const Value* value_in(const LevelProperties& all, std::string_view key) {
    const auto found = all.find(key);
    return found == all.end() ? nullptr : std::get_if<Value>(&found->second);
}

Bounds bounds_with_platforms(Bounds bounds, const std::vector<Platform>& platforms) {
    for (std::size_t i = 0; i < platforms.size(); ++i) {
        const Pose start = detail::starting_pose(platforms, static_cast<PlatformId>(i));
        for (const Triangle& triangle : platforms[i].triangles) {
            for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) {
                bounds = detail::merged(bounds, detail::rounded(start.to_world(corner)));
            }
        }
    }
    return bounds;
}

} // namespace

std::string_view LevelProperties::text(std::string_view key) const {
    const auto* value = value_in<std::string>(*this, key);
    return value != nullptr ? std::string_view(*value) : std::string_view();
}

std::optional<double> LevelProperties::number(std::string_view key) const {
    const auto* value = value_in<double>(*this, key);
    return value != nullptr ? std::optional(*value) : std::nullopt;
}

bool LevelProperties::is_on(std::string_view key) const {
    const auto* value = value_in<bool>(*this, key);
    return value != nullptr ? *value : number(key).value_or(0) != 0;
}

void add_box(std::vector<Triangle>& triangles, Bounds box, Surface surface) {
    add_box(triangles, box, surface, MaterialId::none);
}

void add_box(std::vector<Triangle>& triangles, Bounds box, Surface surface, MaterialId material) {
    const auto corner = [&](unsigned bits) { return detail::corner_of(box, bits); };
    // Counter-clockwise as seen from outside.
    constexpr unsigned sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                      {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (const auto& side : sides) {
        triangles.push_back({corner(side[0]), corner(side[1]), corner(side[2]), surface, material});
        triangles.push_back({corner(side[0]), corner(side[2]), corner(side[3]), surface, material});
    }
}

MaterialId add_material(LevelData& level, SurfaceMaterial material) {
    level.materials.push_back(std::move(material));
    return static_cast<MaterialId>(level.materials.size() - 1);
}

void add_named_spawn(LevelData& level, Spawn spawn, std::string name, LevelProperties properties) {
    level.markers.push_back({.name = std::move(name),
                             .pose = {spawn.position, rotation_about({0, 1, 0}, spawn.yaw)},
                             .properties = std::move(properties),
                             .spawn = static_cast<std::uint32_t>(level.spawns.size())});
    level.spawns.push_back(spawn);
}

Level::Level(LevelData data) : Level(std::move(data), {}) {}

Level::Level(LevelData data, std::vector<std::string> warnings)
    : data_(std::move(data)), warnings_(std::move(warnings)) {
    detail::check_level(data_);
    geometry_ = std::make_unique<detail::LevelGeometry>(data_);
    bounds_ = bounds_with_platforms(geometry_->fixed().bounds, data_.platforms);
    if (data_.spawns.empty()) {
        data_.spawns = detail::find_spawns(*this);
    }
    hash_ = detail::hash_of(data_);
}

Level::~Level() = default;

PlatformId Level::find_platform(const std::string& name) const {
    const auto& platforms = data_.platforms;
    const auto found =
        std::find_if(platforms.begin(), platforms.end(),
                     [&](const Platform& platform) { return platform.name == name; });
    return found == platforms.end() ? PlatformId::none
                                    : static_cast<PlatformId>(found - platforms.begin());
}

const LevelMarker* Level::find_marker(std::string_view name) const {
    return detail::marker_named(name, data_);
}

std::vector<Spawn> Level::spawns_with(std::string_view key, const PropertyValue& value) const {
    std::vector<Spawn> spawns;
    for (const LevelMarker& marker : data_.markers) {
        const auto found = marker.properties.find(key);
        if (marker.spawn && found != marker.properties.end() && found->second == value) {
            spawns.push_back(data_.spawns[*marker.spawn]);
        }
    }
    return spawns;
}

} // namespace surefoot
