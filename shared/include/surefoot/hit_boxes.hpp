#pragma once

#include <surefoot/error.hpp>
#include <surefoot/math.hpp>

#include <array>
#include <cstddef>
#include <span>
#include <string_view>

namespace surefoot {

/// What a body is to the others. A game gives it as `static Presence presence(const State&)`, from
/// fields that everyone sees.
struct Presence {
    /// Whether it pushes, and is pushed by, other players.
    bool solid = true;
    /// Whether queries and projectiles meet it.
    bool hittable = true;
};

/// A box with rounded edges, which is also a sphere or a capsule.
struct HitBox {
    /// What a hit reports. It must outlive the server, as a literal does.
    std::string_view name;
    /// Its middle, and how far the box reaches from there along each of its axes.
    Vec3 centre;
    Vec3 half_size{};
    /// It reaches this far beyond the box.
    float radius = 0;
    /// Turns it about its centre.
    Rotation rotation{};
};

/// Collects what can be hit of one body, relative to its feet, or of one entity, relative to its
/// pose. Where two are met at the same distance, the one that was added first counts.
class HitBoxes {
public:
    /// The most that one body or entity may have.
    static constexpr std::size_t limit = 32;

    /// Throws `BadInput` past the limit.
    void add(const HitBox& box) {
        if (count_ == limit) {
            throw BadInput("a body or an entity may have at most 32 hit boxes");
        }
        boxes_[count_++] = box;
    }
    /// Adds a sphere.
    void add_sphere(std::string_view name, Vec3 centre, float radius) {
        add({name, centre, {}, radius});
    }
    /// Adds an upright capsule whose lowest point is `feet`.
    void add_capsule(std::string_view name, Vec3 feet, float radius, float height) {
        const float half_axis = height > 2 * radius ? height / 2 - radius : 0;
        add({name, feet + Vec3{0, radius + half_axis, 0}, {0, half_axis, 0}, radius});
    }

    /// Those that were added.
    [[nodiscard]] std::span<const HitBox> all() const { return {boxes_.data(), count_}; }
    /// Forgets them.
    void clear() { count_ = 0; }

private:
    std::array<HitBox, limit> boxes_{};
    std::size_t count_ = 0;
};

} // namespace surefoot
