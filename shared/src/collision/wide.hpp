#pragma once

#include <surefoot/math.hpp>

namespace surefoot::detail {

/// A vector in doubles, for the few sums that span a whole level.
struct Wide {
    double x = 0;
    double y = 0;
    double z = 0;

    friend constexpr Wide operator+(Wide a, Wide b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Wide operator-(Wide a, Wide b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Wide operator*(Wide a, double k) { return {a.x * k, a.y * k, a.z * k}; }
    friend constexpr double dot(Wide a, Wide b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    friend constexpr Wide cross(Wide a, Wide b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }
};

constexpr Wide widened(Vec3 v) { return {v.x, v.y, v.z}; }

constexpr Wide widened(Position p) { return {p.x, p.y, p.z}; }

constexpr Vec3 narrowed(Wide v) {
    return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

constexpr Position operator+(Position p, Wide v) { return {p.x + v.x, p.y + v.y, p.z + v.z}; }

} // namespace surefoot::detail
