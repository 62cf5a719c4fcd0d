#include "level/level_hash.hpp"

#include "game/hash.hpp"

#include <bit>

namespace surefoot::detail {
namespace {

void add(Hash& hash, double number) { hash.add(std::bit_cast<std::uint64_t>(number)); }

template <class Point> void add_point(Hash& hash, Point point) {
    add(hash, point.x);
    add(hash, point.y);
    add(hash, point.z);
}

void add(Hash& hash, Rotation rotation) {
    add_point(hash, rotation);
    add(hash, rotation.w);
}

void add(Hash& hash, const Bounds& box) {
    add_point(hash, box.min);
    add_point(hash, box.max);
}

/// 0 for `none`.
template <class Id> std::uint64_t number_of(Id id) {
    return static_cast<std::uint16_t>(static_cast<unsigned>(id) + 1);
}

void add(Hash& hash, const LevelProperties& properties) {
    hash.add(properties.size());
    for (const auto& [key, value] : properties) {
        hash.add(key).add(value.index()).add(properties.text(key));
        add(hash, properties.number(key).value_or(properties.is_on(key) ? 1 : 0));
    }
}

void add(Hash& hash, const std::vector<Triangle>& triangles) {
    hash.add(triangles.size());
    for (const Triangle& triangle : triangles) {
        add_point(hash, triangle.a);
        add_point(hash, triangle.b);
        add_point(hash, triangle.c);
        hash.add(static_cast<std::uint64_t>(triangle.surface) | number_of(triangle.material) << 8U);
    }
}

void add(Hash& hash, const Platform& platform) {
    hash.add(platform.name)
        .add((platform.loops ? 1U : 0U) | number_of(platform.parent) << 8U)
        .add(platform.keyframes.size());
    add(hash, platform.triangles);
    for (const Keyframe& key : platform.keyframes) {
        add(hash, key.seconds);
        add_point(hash, key.position);
        add(hash, key.rotation);
    }
}

void add(Hash& hash, const JumpPad& pad) {
    add(hash, pad.volume);
    add_point(hash, pad.velocity);
    if (pad.rotation != Rotation{} || pad.platform != PlatformId::none) {
        add(hash.add(number_of(pad.platform)), pad.rotation);
    }
}

void add(Hash& hash, const SurfaceMaterial& material) {
    add(hash, material.friction);
    add_point(hash, material.conveyor);
    add(hash, material.properties);
}

void add(Hash& hash, const LevelMarker& marker) {
    hash.add(marker.name).add(number_of(marker.platform)).add(marker.spawn.value_or(~0U));
    add_point(hash, marker.pose.position);
    add(hash, marker.pose.rotation);
    add(hash, marker.properties);
}

void add(Hash& hash, const LevelVolume& volume) {
    hash.add(volume.name).add(volume.kind).add(number_of(volume.platform));
    add(hash, volume.box);
    add(hash, volume.rotation);
    add(hash, volume.properties);
}

template <class Thing> void add_each(Hash& hash, const std::vector<Thing>& things) {
    for (const Thing& thing : things) {
        add(hash, thing);
    }
}

} // namespace

std::uint64_t hash_of(const LevelData& data) {
    Hash hash;
    add(hash, data.triangles);
    hash.add(data.spawns.size()).add(data.platforms.size()).add(data.jump_pads.size());
    for (const Spawn& spawn : data.spawns) {
        add_point(hash, spawn.position);
        add(hash, spawn.yaw);
    }
    add_each(hash, data.platforms);
    add_each(hash, data.jump_pads);
    if (!data.materials.empty() || !data.markers.empty() || !data.volumes.empty()) {
        hash.add(data.materials.size()).add(data.markers.size()).add(data.volumes.size());
        add_each(hash, data.materials);
        add_each(hash, data.markers);
        add_each(hash, data.volumes);
    }
    return hash.value();
}

} // namespace surefoot::detail
