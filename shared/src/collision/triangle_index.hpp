#pragma once

#include "collision/callback.hpp"

#include <surefoot/level.hpp>

#include <span>

namespace surefoot::detail {

/// Finds the triangles that may be somewhere. It may name too many, in any order, and no result
/// depends on which: the determinism check links a version that names them all.
class TriangleIndex {
public:
    using Visit = Callback<std::uint32_t>;

    explicit TriangleIndex(std::span<const Triangle> triangles);
    ~TriangleIndex();
    TriangleIndex(TriangleIndex&& other) noexcept;

    void find_in(const Bounds& box, Visit visit) const;
    /// Those within `margin` of a line of some length.
    void find_along(Vec3 from, Vec3 to, float margin, Visit visit) const;

private:
    struct Tree;
    std::unique_ptr<Tree> tree_;
};

} // namespace surefoot::detail
