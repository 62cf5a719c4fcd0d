#pragma once

// A stride is a move of little more than half a radius. The capsule is put at its end and pushed
// out of the deepest triangle, again and again, until it is clear. A seam between faces is never
// the deepest, so it never snags; and the axis cannot get past a triangle between two clear places
// that are this close, so nothing is crossed.

#include "collision/half_spaces.hpp"
#include "collision/surroundings.hpp"

namespace surefoot::detail {

/// The longest stride, in radii.
inline constexpr float stride_radii = 0.6F;
/// How often a stride may measure before it gives up.
inline constexpr std::size_t max_passes = HalfSpaces::capacity;
/// A triangle that is no deeper than this is left alone.
inline constexpr float slop = 5e-5F;
/// What is allowed for rounding when heights are compared.
inline constexpr float height_tolerance = 1e-3F;

/// A capsule, and what it can stand on.
struct Walker {
    Capsule capsule;
    float step_height = 0;
    /// The vertical part of the steepest floor's normal. By default nothing is a floor.
    float floor_normal_y = 2;
    /// In the air, a steep face only removes the velocity into it, so it may turn speed upward.
    bool surfs = false;

    [[nodiscard]] bool walks() const { return floor_normal_y <= 1; }
    [[nodiscard]] bool is_floor(Vec3 normal) const { return normal.y >= floor_normal_y; }
    /// Metres up for each metre along the steepest floor.
    [[nodiscard]] float steepest_floor() const {
        return std::sqrt(1 / (floor_normal_y * floor_normal_y) - 1);
    }
};

/// `Walker::floor_normal_y` for a slope in degrees, with room for a level's rounding.
inline float floor_normal_y_for(float max_slope) {
    constexpr float slope_tolerance = 0.05F;
    return std::min(sin_cos(max_slope + slope_tolerance).cos, 0.99999F);
}

/// What a body stands on.
struct Footing {
    /// The floor's normal, or zero if the body is wedged between faces that are no floors.
    Vec3 normal;
    /// The height above the feet of the point of contact, or on a step's face, of the step's top.
    float height = 0;
    PlatformId platform = PlatformId::none;
    MaterialId material = MaterialId::none;

    [[nodiscard]] bool wedged() const { return normal.y <= 0; }
};

/// How a stride ended.
struct Stride {
    Vec3 move;
    Vec3 velocity;
    std::optional<Footing> footing;
    bool touched = false;
    /// The height of a ledge that it climbed.
    float climbed = 0;
    /// The vertical part of the move that did not come from following the floor.
    float sudden_rise = 0;
};

/// Through the air, until it lands. Gives nothing if the capsule fits nowhere near.
std::optional<Stride> air_stride(Surroundings& around, const Walker& walker, Position from,
                                 Vec3 wish, Vec3 velocity);

/// How deep a triangle may stay on this pass. The last ones settle for less.
inline float tolerance_on(std::size_t pass) { return pass + 3 < max_passes ? slop : 1e-3F; }

inline float longest_rise(Capsule capsule) { return capsule.height - capsule.radius; }

/// Whether the axis cannot have passed a triangle, if both ends of this move are clear.
inline bool is_short(Capsule capsule, Vec3 move) {
    const float sideways = 0.8F * capsule.radius;
    return move.x * move.x + move.z * move.z <= sideways * sideways &&
           std::abs(move.y) <= longest_rise(capsule);
}

} // namespace surefoot::detail
