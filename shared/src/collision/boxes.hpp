#pragma once

#include <surefoot/level.hpp>

#include <algorithm>
#include <limits>

namespace surefoot::detail {

inline constexpr float endless = std::numeric_limits<float>::max();

/// A box that holds nothing, to merge others into.
inline constexpr Bounds no_bounds{{endless, endless, endless}, {-endless, -endless, -endless}};

constexpr Vec3 rounded(Position position) { return position - Position{}; }

constexpr Bounds merged(const Bounds& a, const Bounds& b) {
    return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y), std::min(a.min.z, b.min.z)},
            {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y), std::max(a.max.z, b.max.z)}};
}

constexpr Bounds merged(const Bounds& box, Vec3 point) { return merged(box, {point, point}); }

constexpr Bounds bounds_of(const Triangle& triangle) {
    return merged(merged({triangle.a, triangle.a}, triangle.b), triangle.c);
}

constexpr Bounds grown(const Bounds& box, float margin) {
    const Vec3 each_way{margin, margin, margin};
    return {box.min - each_way, box.max + each_way};
}

constexpr Bounds shifted(const Bounds& box, Vec3 offset) {
    return {box.min + offset, box.max + offset};
}

constexpr bool ordered(Vec3 low, Vec3 high) {
    return low.x <= high.x && low.y <= high.y && low.z <= high.z;
}

constexpr bool overlap(const Bounds& a, const Bounds& b) {
    return ordered(a.min, b.max) && ordered(b.min, a.max);
}

constexpr bool contains(const Bounds& outer, const Bounds& inner) {
    return ordered(outer.min, inner.min) && ordered(inner.max, outer.max);
}

/// The square of the distance between two boxes.
constexpr float gap_squared(const Bounds& a, const Bounds& b) {
    const Vec3 gap = merged({{}, a.min - b.max}, {{}, b.min - a.max}).max;
    const Vec3 outside = merged(Bounds{}, gap).max;
    return dot(outside, outside);
}

/// Bits 0, 1 and 2 choose the high side in x, y and z.
constexpr Vec3 corner_of(const Bounds& box, unsigned bits) {
    return {(bits & 1U) != 0 ? box.max.x : box.min.x, (bits & 2U) != 0 ? box.max.y : box.min.y,
            (bits & 4U) != 0 ? box.max.z : box.min.z};
}

/// The box around a box that has been turned about the origin.
constexpr Bounds turned(const Bounds& box, Rotation rotation) {
    Bounds around = no_bounds;
    for (unsigned corner = 0; corner < 8; ++corner) {
        around = merged(around, rotation(corner_of(box, corner)));
    }
    return around;
}

} // namespace surefoot::detail
