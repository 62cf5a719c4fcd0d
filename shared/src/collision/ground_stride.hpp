#pragma once

#include "collision/floors.hpp"

#include <memory>
#include <tuple>

namespace surefoot::detail {

/// A contact whose normal has no more of a vertical part than this holds nothing up.
inline constexpr float least_support = 0.02F;

/// The move of the same length and heading that stays on a floor.
inline Vec3 along_floor(Vec3 wish, Vec3 normal) {
    const float into = dot(wish, normal);
    if (std::abs(into) < 1e-9F) {
        return wish;
    }
    const float rise = -into / normal.y;
    const float squared = dot(wish, wish);
    return Vec3{wish.x, rise, wish.z} * std::sqrt(squared / (squared + rise * rise));
}

/// The nearest of the contacts that it is offered.
struct Nearest {
    union { // stays unset until one is offered, which most steps never do
        Contact contact;
    };
    bool is_set = false;

    Nearest() {} // NOLINT(modernize-use-equals-default)
    [[nodiscard]] bool found() const { return is_set; }
    void clear() { is_set = false; }
    void offer(const Contact& other) {
        if (!is_set || other.nearer_than(contact)) {
            std::construct_at(&contact, other);
            is_set = true;
        }
    }
};

/// The best of the floors that a capsule touches.
struct Support {
    Footing footing;
    /// How well the footing's normal agrees with the contact's, which tells the faces at an edge
    /// apart. Negative if there is no floor.
    float fit = -1;
    std::uint32_t id = 0;

    [[nodiscard]] bool found() const { return fit >= 0; }
    /// A platform wins over a floor that is level with it, so that a lift takes its rider along.
    void offer(const Contact& contact, const Walker& walker, float height) {
        const Support other{
            footing_on(contact, walker, height),
            walker.is_floor(contact.face) ? std::abs(dot(contact.face, contact.normal)) : 0,
            contact.id};
        if (!found() || std::tie(other.footing.platform, fit, other.id) <
                            std::tie(footing.platform, other.fit, id)) {
            *this = other;
        }
    }
};

/// What a capsule touches in one place.
struct GroundLook {
    /// The deepest triangle that is in it.
    Nearest obstacle;
    /// The nearest one that it touches below its waist, and that is no floor.
    Nearest steep;
    Support support;

    /// Whether the capsule stands on a floor, with nothing in it.
    [[nodiscard]] bool is_even() const { return !obstacle.found() && support.found(); }

    void take(Surroundings& around, const Walker& walker, Position feet, float tolerance) {
        constexpr float touching = 2e-4F;
        obstacle.clear();
        steep.clear();
        support.fit = -1;
        around.scan(walker.capsule, feet, touching, [&](const Contact& contact) {
            if (contact.distance < walker.capsule.radius - tolerance) {
                obstacle.offer(contact);
            } else if (walker.is_floor(contact.normal)) {
                support.offer(contact, walker, contact.point.y);
            } else if (contact.normal.y > least_support) {
                steep.offer(contact);
            }
        });
    }
};

/// Along the floor, up and down steps. `wish` is from `along_floor`, and `look` was taken at its
/// end. Gives nothing if the capsule fits nowhere near.
std::optional<Stride> ground_stride(Surroundings& around, const Walker& walker, Position from,
                                    const Footing& footing, Vec3 wish, Vec3 velocity,
                                    GroundLook& look);

} // namespace surefoot::detail
