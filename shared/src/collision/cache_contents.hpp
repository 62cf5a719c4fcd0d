#pragma once

#include "collision/patch.hpp"

namespace surefoot::detail {

/// What a `CollisionCache` holds.
struct CacheContents {
    explicit CacheContents(float first_margin) : margin(first_margin) {}

    const Kernel* kernel = &best_kernel();
    std::uint64_t level_serial = 0;
    Position anchor;
    /// How far beyond a probe to gather. It shrinks where the level is dense.
    float margin;
    /// A corner of the box that caused the last gathering.
    Vec3 last_needed;
    /// Whether any platform ever comes into the patch's box.
    bool platforms_near = false;
    /// The square of the distance from `last_needed` to the nearest place that a platform reaches.
    float platform_gap_squared = 0;
    Patch<32> patch;
};

} // namespace surefoot::detail
