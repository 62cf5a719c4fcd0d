#pragma once

#include "collision/wide.hpp"

#include <surefoot/level.hpp>

namespace surefoot::detail {

/// `inner`, and then `outer`.
constexpr Rotation composed(Rotation outer, Rotation inner) {
    const Vec3 a{outer.x, outer.y, outer.z};
    const Vec3 b{inner.x, inner.y, inner.z};
    const Vec3 axis = b * outer.w + a * inner.w + cross(a, b);
    return {axis.x, axis.y, axis.z, outer.w * inner.w - dot(a, b)};
}

/// A pose that is relative to `outer`, in the frame that `outer` is in.
constexpr Pose composed(const Pose& outer, const Pose& inner) {
    return {outer.to_world(inner.position - Position{}), composed(outer.rotation, inner.rotation)};
}

/// The other way round.
constexpr Pose relative_to(const Pose& outer, const Pose& pose) {
    return {Position{} + outer.to_local(pose.position),
            composed(outer.rotation.inverse(), pose.rotation)};
}

constexpr Pose pose_of(const Keyframe& key) { return {Position{} + key.position, key.rotation}; }

constexpr Position centre_of(const Bounds& box) {
    return Position{} + (widened(box.min) + widened(box.max)) * 0.5;
}

/// But for an exporter's rounding.
inline bool same_pose(const Pose& a, const Pose& b) {
    const Rotation between = composed(a.rotation.inverse(), b.rotation);
    return length(a.position - b.position) <= 2e-3F &&
           length({between.x, between.y, between.z}) <= 1e-4F;
}

/// Where a platform is at its first keyframe, with those that carry it at theirs.
inline Pose starting_pose(const std::vector<Platform>& platforms, PlatformId id) {
    if (id == PlatformId::none) {
        return {};
    }
    const Platform& platform = platforms[static_cast<std::size_t>(id)];
    const Pose own = pose_of(platform.keyframes.front());
    return platform.parent == PlatformId::none
               ? own
               : composed(starting_pose(platforms, platform.parent), own);
}

} // namespace surefoot::detail
