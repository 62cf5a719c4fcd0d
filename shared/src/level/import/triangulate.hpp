#pragma once

#include <surefoot/math.hpp>

#include <array>
#include <span>
#include <vector>

namespace surefoot::detail {

/// Indices in an outline.
using CornerTriple = std::array<std::size_t, 3>;

/// Two triangles fewer than the outline has corners, wound as it is. They cover it exactly if it is
/// flat and does not cross itself. It may touch itself, and have corners in line or given twice.
std::vector<CornerTriple> triangulate(std::span<const Vec3> outline);

} // namespace surefoot::detail
