#pragma once

// Metres and degrees; right-handed with +Y up. Yaw 0 faces -Z and yaw 90 faces -X.
// Everything here gives the same bits on every CPU, so a step may use it.

#include <cmath>

namespace surefoot {

/// A direction, a velocity or a short offset.
struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    /// Comparison and arithmetic work on each part.
    constexpr bool operator==(const Vec3&) const = default;
    friend constexpr Vec3 operator+(Vec3 a, Vec3 b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend constexpr Vec3 operator-(Vec3 a, Vec3 b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend constexpr Vec3 operator-(Vec3 a) { return {-a.x, -a.y, -a.z}; }
    friend constexpr Vec3 operator*(Vec3 a, float k) { return {a.x * k, a.y * k, a.z * k}; }
    friend constexpr Vec3 operator/(Vec3 a, float k) { return {a.x / k, a.y / k, a.z / k}; }
    constexpr Vec3& operator+=(Vec3 other) { return *this = *this + other; }
    constexpr Vec3& operator-=(Vec3 other) { return *this = *this - other; }
};

/// The dot product.
constexpr float dot(Vec3 a, Vec3 b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

/// The cross product.
constexpr Vec3 cross(Vec3 a, Vec3 b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// The vector without its vertical part.
constexpr Vec3 horizontal(Vec3 v) { return {v.x, 0, v.z}; }

/// The vector's length.
inline float length(Vec3 v) { return std::sqrt(dot(v, v)); }

/// The vector at length 1, or zero if it has no length.
inline Vec3 normalized(Vec3 v) {
    const float size = length(v);
    return size > 0 ? v / size : Vec3{};
}

/// A place in the level. It is held in doubles so that movement is as fine 10 km out as at the
/// origin.
struct Position {
    double x = 0;
    double y = 0;
    double z = 0;

    /// A place and an offset give a place, and two places give an offset.
    constexpr bool operator==(const Position&) const = default;
    friend constexpr Position operator+(Position p, Vec3 v) {
        return {p.x + v.x, p.y + v.y, p.z + v.z};
    }
    friend constexpr Position operator-(Position p, Vec3 v) { return p + -v; }
    friend constexpr Vec3 operator-(Position a, Position b) {
        return {static_cast<float>(a.x - b.x), static_cast<float>(a.y - b.y),
                static_cast<float>(a.z - b.z)};
    }
    constexpr Position& operator+=(Vec3 v) { return *this = *this + v; }
};

/// The sine and cosine of one angle.
struct SinCos {
    float sin = 0;
    float cos = 1;
};

/// The sine and cosine of an angle in degrees. Multiples of 90 are exact.
SinCos sin_cos(float degrees);

/// The angle of the point (x, y) in degrees, from -180 to 180.
float atan2_degrees(float y, float x);

/// The same angle, above -180 and up to 180.
float wrap_degrees(float degrees);

/// The unit vector that a yaw and a pitch look along. Positive pitch looks up.
Vec3 direction(float yaw, float pitch = 0);

/// The yaw that faces along a vector.
inline float yaw_of(Vec3 v) { return atan2_degrees(-v.x, -v.z); }

/// A rotation, as a unit quaternion.
struct Rotation {
    float x = 0;
    float y = 0;
    float z = 0;
    float w = 1;

    constexpr bool operator==(const Rotation&) const = default;
    /// The rotation that undoes this one.
    [[nodiscard]] constexpr Rotation inverse() const { return {-x, -y, -z, w}; }
    /// Rotates a vector.
    constexpr Vec3 operator()(Vec3 v) const {
        const Vec3 axis{x, y, z};
        const Vec3 twice = cross(axis, v) * 2;
        return v + twice * w + cross(axis, twice);
    }
};

/// A counter-clockwise rotation about a unit axis.
Rotation rotation_about(Vec3 axis, float degrees);

/// Where a rigid thing is and how it is turned.
struct Pose {
    Position position;
    Rotation rotation;

    /// A point on the thing, as a place in the level.
    [[nodiscard]] constexpr Position to_world(Vec3 local) const {
        return position + rotation(local);
    }
    /// A place in the level, as a point on the thing.
    [[nodiscard]] constexpr Vec3 to_local(Position world) const {
        return rotation.inverse()(world - position);
    }
};

} // namespace surefoot
