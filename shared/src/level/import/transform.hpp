#pragma once

#include <surefoot/math.hpp>

#include <array>

namespace surefoot::detail {

/// A node's placement, which may scale, mirror and shear. It is in doubles so that a long chain of
/// nodes rounds only once.
struct Transform {
    /// Three rows; the last column is the translation.
    std::array<std::array<double, 4>, 3> rows{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

    static Transform from_parts(Vec3 translation, Rotation rotation, Vec3 scale);

    /// This after `inner`.
    Transform operator*(const Transform& inner) const;
    Vec3 operator()(Vec3 point) const;

    /// Where the x, y or z axis points, or for 3 where the origin is.
    [[nodiscard]] Vec3 column(std::size_t index) const;
    [[nodiscard]] Vec3 origin() const { return column(3); }
    [[nodiscard]] bool mirrors() const;
    /// What is left without scale and shear. A mirror counts as a negative scale along z.
    [[nodiscard]] Rotation rotation() const;
};

/// The turn from `a` toward `b` by `share`, the short way round and at an even rate.
Rotation slerp(Rotation a, Rotation b, float share);

/// How far it is from one rotation to the other, in degrees.
float degrees_between(Rotation a, Rotation b);

} // namespace surefoot::detail
