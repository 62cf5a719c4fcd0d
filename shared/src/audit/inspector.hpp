#pragma once

#include "collision/wide.hpp"

#include <surefoot/world.hpp>

namespace surefoot::detail {

/// A second opinion on where a capsule is, by brute force and in doubles. It shares no geometry
/// and no index with the step.
class Inspector {
public:
    /// A triangle that is near a capsule.
    struct Touch {
        /// Its nearest point.
        Position point;
        /// A unit vector from there to the capsule's axis.
        Wide normal;
        /// The vertical part of its own normal, from 0 to 1.
        double flatness = 0;
        /// How far it reaches into the capsule; negative if it stays outside.
        double depth = 0;
    };

    /// Where a line goes through a triangle.
    struct Crossing {
        Position point;
        double flatness = 0;
    };

    /// It sees the fixed triangles, not the platforms.
    explicit Inspector(const Level& level) : Inspector(level.data().triangles) {}
    explicit Inspector(std::span<const Triangle> triangles);

    /// The triangles within `margin` of the capsule around the line between two points.
    [[nodiscard]] std::vector<Touch> touches(Position from, Position to, double radius,
                                             double margin);
    /// The same for an upright capsule.
    [[nodiscard]] std::vector<Touch> touches(Capsule capsule, Position feet, double margin);
    /// How far the deepest triangle reaches into a capsule, or 0.
    [[nodiscard]] double depth(Capsule capsule, Position feet);
    /// The first triangle on the straight line between two points.
    [[nodiscard]] std::optional<Crossing> first_crossing(Position from, Position to);
    [[nodiscard]] bool crosses(Position from, Position to) {
        return first_crossing(from, to).has_value();
    }
    /// Whether two points are joined by a clear path with one bend, which strays no further than
    /// they are apart. A fast platform may push a body round a corner within one step.
    [[nodiscard]] bool has_way_round(Position from, Position to);

private:
    struct Boxed {
        Bounds box;
        const Triangle* triangle;
    };

    /// The triangles of a box somewhat larger than this one, from a scan of them all.
    const std::vector<Boxed>& around(const Bounds& box);

    std::vector<Boxed> all_;
    std::vector<Boxed> near_;
    Bounds covered_;
};

/// The greatest depth among some touches, or 0.
double deepest_of(const std::vector<Inspector::Touch>& touches);

} // namespace surefoot::detail
