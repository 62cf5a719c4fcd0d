#pragma once

#include "collision/wide.hpp"

#include <surefoot/world.hpp>

namespace surefoot::detail {

/// A second opinion on where a capsule is, by brute force and in doubles. It shares no geometry
/// and no index with the step. It sees the fixed triangles, not the platforms.
class Inspector {
public:
    explicit Inspector(const Level& level);

    /// How far the deepest triangle reaches into a capsule, or 0.
    [[nodiscard]] double depth(Capsule capsule, Position feet);
    /// Whether the straight line between two points goes through a triangle.
    [[nodiscard]] bool crosses(Position from, Position to);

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

} // namespace surefoot::detail
