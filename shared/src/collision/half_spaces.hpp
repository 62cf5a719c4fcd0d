#pragma once

#include <surefoot/math.hpp>

#include <optional>
#include <span>

namespace surefoot::detail {

/// The vectors that reach at least `offset` along a unit normal.
struct HalfSpace {
    Vec3 normal;
    float offset = 0;

    /// How far a vector is outside; negative if it is inside.
    [[nodiscard]] float shortfall(Vec3 v) const { return offset - dot(normal, v); }
};

/// The limits that surfaces put on a move or a velocity.
class HalfSpaces {
public:
    static constexpr std::size_t capacity = 12;

    HalfSpaces() {} // NOLINT(modernize-use-equals-default): leaves the unused entries alone

    void add(const HalfSpace& limit) { limits_[count_++] = limit; }
    [[nodiscard]] std::span<const HalfSpace> all() const { return {limits_, count_}; }
    /// The vector nearest to `wish` that is inside them all, if there is one.
    [[nodiscard]] std::optional<Vec3> nearest(Vec3 wish) const;
    /// Those whose boundary `move` ends on, as limits on a velocity.
    [[nodiscard]] HalfSpaces touched_by(Vec3 move) const;

private:
    union {
        HalfSpace limits_[capacity];
    };
    std::size_t count_ = 0;
};

} // namespace surefoot::detail
