#pragma once

#include "collision/facet.hpp"

#include <optional>

namespace surefoot::detail {

/// A place in a section.
struct Spot {
    float along = 0;
    float height = 0;
};

/// A rectangle in a section.
struct Window {
    Spot min;
    Spot max;
};

/// Where a triangle meets a section.
struct Cut {
    /// `near` is the end that is less far along.
    Spot near;
    Spot far;

    [[nodiscard]] std::optional<Cut> within(const Window& window) const;
    /// How much higher its far end is than a line of some steepness from its near end.
    [[nodiscard]] float rise_over(float steepness) const {
        return far.height - near.height - steepness * (far.along - near.along);
    }
};

/// An upright plane through the origin of the corners that it cuts. What it shows does not depend
/// on how faces are divided into triangles.
struct Section {
    /// A level unit vector.
    Vec3 heading;

    [[nodiscard]] Bounds box_of(const Window& window) const;
    /// Gives nothing for a triangle that misses the plane. Of one that lies in it, gives the edge
    /// that reaches highest.
    [[nodiscard]] std::optional<Cut> cut(const Corners& corners) const;
};

} // namespace surefoot::detail
