#pragma once

#include <surefoot/level.hpp>

#include <algorithm>

namespace surefoot::detail {

/// The box around both.
inline Bounds merged(Bounds a, Bounds b) {
    return {{std::min(a.min.x, b.min.x), std::min(a.min.y, b.min.y), std::min(a.min.z, b.min.z)},
            {std::max(a.max.x, b.max.x), std::max(a.max.y, b.max.y), std::max(a.max.z, b.max.z)}};
}

inline Bounds box_of(const Triangle& face) {
    return merged(merged({face.a, face.a}, {face.b, face.b}), {face.c, face.c});
}

} // namespace surefoot::detail
