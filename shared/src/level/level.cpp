#include "collision/boxes.hpp"
#include "collision/level_geometry.hpp"
#include "game/hash.hpp"
#include "level/level_checks.hpp"
#include "level/spawn_finder.hpp"

#include <bit>

namespace surefoot {
namespace {

using detail::Hash;

void add(Hash& hash, double number) { hash.add(std::bit_cast<std::uint64_t>(number)); }

template <class Point> void add_point(Hash& hash, Point point) {
    add(hash, point.x);
    add(hash, point.y);
    add(hash, point.z);
}

void add(Hash& hash, const std::vector<Triangle>& triangles) {
    hash.add(triangles.size());
    for (const Triangle& triangle : triangles) {
        add_point(hash, triangle.a);
        add_point(hash, triangle.b);
        add_point(hash, triangle.c);
        hash.add(static_cast<std::uint64_t>(triangle.surface));
    }
}

void add(Hash& hash, const Platform& platform) {
    hash.add(platform.name).add(platform.loops ? 1 : 0).add(platform.keyframes.size());
    add(hash, platform.triangles);
    for (const Keyframe& key : platform.keyframes) {
        add(hash, key.seconds);
        add_point(hash, key.position);
        add_point(hash, key.rotation);
        add(hash, key.rotation.w);
    }
}

std::uint64_t hash_of(const LevelData& data) {
    Hash hash;
    add(hash, data.triangles);
    hash.add(data.spawns.size()).add(data.platforms.size()).add(data.jump_pads.size());
    for (const Spawn& spawn : data.spawns) {
        add_point(hash, spawn.position);
        add(hash, spawn.yaw);
    }
    for (const Platform& platform : data.platforms) {
        add(hash, platform);
    }
    for (const JumpPad& pad : data.jump_pads) {
        add_point(hash, pad.volume.min);
        add_point(hash, pad.volume.max);
        add_point(hash, pad.velocity);
    }
    return hash.value();
}

Bounds bounds_with_platforms(Bounds bounds, const std::vector<Platform>& platforms) {
    for (const Platform& platform : platforms) {
        const Keyframe& first = platform.keyframes.front();
        for (const Triangle& triangle : platform.triangles) {
            for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) {
                bounds = detail::merged(bounds, first.position + first.rotation(corner));
            }
        }
    }
    return bounds;
}

} // namespace

void add_box(std::vector<Triangle>& triangles, Bounds box, Surface surface) {
    const auto corner = [&](unsigned bits) { return detail::corner_of(box, bits); };
    // Counter-clockwise as seen from outside.
    constexpr unsigned sides[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                      {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    for (const auto& side : sides) {
        triangles.push_back({corner(side[0]), corner(side[1]), corner(side[2]), surface});
        triangles.push_back({corner(side[0]), corner(side[2]), corner(side[3]), surface});
    }
}

Level::Level(LevelData data) : data_(std::move(data)) {
    detail::check_level(data_);
    geometry_ = std::make_unique<detail::LevelGeometry>(data_);
    bounds_ = bounds_with_platforms(geometry_->fixed().bounds, data_.platforms);
    if (data_.spawns.empty()) {
        data_.spawns = detail::find_spawns(*this);
    }
    hash_ = hash_of(data_);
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

} // namespace surefoot
