#pragma once

#include "collision/stride.hpp"

#include <array>
#include <bit>

namespace surefoot::detail {

/// Nothing moves faster along an axis, in metres a second.
inline constexpr float max_speed = 1000;
/// Nothing is further from the origin along an axis, in metres.
inline constexpr double max_distance = 1e6;
/// The most strides in one move. A longer move is cut short.
inline constexpr int max_strides = 512;

/// A body on its way through one tick.
struct Motion {
    Position position;
    /// With a footing, it is level and counts along the floor.
    Vec3 velocity;
    std::optional<Footing> footing{};

    bool touched = false;
    /// How fast it met the floor, if it landed.
    float impact = 0;
    /// The sums of its strides' figures.
    float climbed = 0;
    float sudden_rise = 0;
    /// A platform that left it no room, and that the surroundings now pass through.
    PlatformId crushed_by = PlatformId::none;
};

/// What passes through a body when one more platform has crushed it.
inline PlatformId with_crusher(PlatformId passing, PlatformId crusher) {
    return passing == PlatformId::none ? crusher : every_platform;
}

/// What moves a body on one tick, apart from its own velocity.
struct Riding {
    /// Between `ride` and `travel`, the body's velocity is relative to this one: that of what it
    /// stands on, or in the air of what it last stood on.
    Vec3 frame;
    /// The part of `frame` by which a platform has moved the body already.
    Vec3 carried;
    /// The platform that the body stood on or was flying with when the tick began.
    PlatformId deck = PlatformId::none;

    [[nodiscard]] bool is_still() const {
        const auto bits = std::bit_cast<std::array<std::uint64_t, 3>>(std::array{frame, carried});
        return (bits[0] | bits[1] | bits[2]) == 0;
    }
    /// Makes `velocity` relative to another frame, without changing how the body moves.
    void change_frame(Vec3& velocity, Vec3 to) {
        velocity += frame - to;
        frame = to;
    }
};

/// Moves a body for `dt` seconds, out of whatever it is in and along whatever it meets. `drift` is
/// a velocity that counts for this move alone. Only geometry is decided here: no game feel.
void move(Surroundings& around, const Walker& walker, Motion& motion, float dt, Vec3 drift = {});

/// A number within `limit` of 0, and exactly 0 if it was too small to matter or no number at all.
/// That keeps negative zeros, denormals and NaNs, on which CPUs may differ, out of every state.
template <class Number> Number tidy(Number value, Number limit) {
    return std::abs(value) > Number(1e-7) ? std::clamp(value, -limit, limit) : 0;
}

inline Vec3 tidy(Vec3 v) {
    return {tidy(v.x, max_speed), tidy(v.y, max_speed), tidy(v.z, max_speed)};
}

inline Position tidy(Position p) {
    return {tidy(p.x, max_distance), tidy(p.y, max_distance), tidy(p.z, max_distance)};
}

/// Quicker than comparing with zero, and as good for a vector that has been through `tidy`.
inline bool is_plus_zero(Vec3 v) {
    const auto bits = std::bit_cast<std::array<std::uint32_t, 3>>(v);
    return (bits[0] | bits[1] | bits[2]) == 0;
}

inline Capsule sane(Capsule capsule) {
    constexpr float thinnest = 0.005F;
    constexpr float largest = 100;
    const float radius = std::max(tidy(capsule.radius, largest), thinnest);
    return {radius, std::max(tidy(capsule.height, largest), 2 * radius)};
}

} // namespace surefoot::detail
