#pragma once

// Triangles as bytes that deflate well, with every bit and the order of every corner kept.

#include <surefoot/level.hpp>

#include <span>

namespace surefoot::detail {

/// Vertices are numbered as they first appear.
struct PackedCorners {
    /// A variable-length number for each corner: 0 for a new vertex, 1 to 32 for one that many
    /// back, or 33 plus the zigzagged step from the last vertex that was named this third way.
    std::vector<std::uint8_t> corners;
    /// For each new vertex, the zigzagged differences of its bits from the previous corner's, in
    /// twelve planes: every x's lowest byte, then every x's second byte, and so on.
    std::vector<std::uint8_t> coordinates;
};

PackedCorners pack_corners(std::span<const Triangle> triangles);

/// Sets the corners of all the triangles. Throws `BadInput` if the bytes do not fit them.
void unpack_corners(std::span<const std::uint8_t> corners,
                    std::span<const std::uint8_t> coordinates, std::span<Triangle> triangles);

} // namespace surefoot::detail
