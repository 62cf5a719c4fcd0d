#pragma once

// Volumes and jump pads: turned boxes, which a body may be in or pass through.

#include "collision/boxes.hpp"
#include "collision/level_geometry.hpp"

#include <surefoot/world.hpp>

namespace surefoot::detail {

/// Around a body's whole way. It touches no zone whose `travel` lies outside.
inline Bounds bounds_of(const BodyPath& path) {
    const Vec3 from = rounded(path.from);
    const Bounds feet = merged({from, from}, rounded(path.to));
    const auto [radius, height] = path.capsule;
    return {feet.min - Vec3{radius, 0, radius}, feet.max + Vec3{radius, height, radius}};
}

/// How a body touches a volume or a pad. `volume` and `destination` are left null.
std::optional<VolumeTouch> touch_of(const World& world, const LevelVolume& volume,
                                    const BodyPath& path);
std::optional<VolumeTouch> touch_of(const World& world, const JumpPad& pad, const BodyPath& path);

} // namespace surefoot::detail
