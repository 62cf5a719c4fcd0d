#pragma once

#include "collision/kernel.hpp"

#include <surefoot/world.hpp>

namespace surefoot::detail {

/// How one triangle lies toward a capsule's axis.
struct Contact {
    /// A unit vector from the triangle to the axis.
    Vec3 normal;
    /// From the triangle to the axis. If the axis goes through it, minus the way back out.
    float distance = 0;
    /// The triangle's nearest point, relative to the capsule's feet.
    Vec3 point;
    /// The triangle's own normal, which never points down.
    Vec3 face;
    /// The height of its highest corner, relative to the feet.
    float top = 0;
    std::uint32_t id = 0;
    Surface surface = Surface::plain;
    PlatformId platform = PlatformId::none;
    MaterialId material = MaterialId::none;

    /// False at an edge or a corner.
    [[nodiscard]] bool on_face() const { return std::abs(dot(normal, face)) > 0.999999F; }
    /// An order that does not depend on how the triangles were found.
    [[nodiscard]] bool nearer_than(const Contact& other) const {
        return distance < other.distance || (distance == other.distance && id < other.id);
    }
};

inline Axis axis_of(Capsule capsule, Vec3 feet) {
    return {feet + Vec3{0, capsule.radius, 0}, capsule.height - 2 * capsule.radius};
}

/// The geometric part of a contact, from what the kernel measured.
inline Contact contact_from(const FacetBlock& block, const GapBlock& gaps, std::size_t lane,
                            const Axis& axis, float radius) {
    constexpr float touches_axis = 1e-4F;
    const Vec3 gap = gaps.gap.get(lane);
    Contact contact;
    contact.distance = std::sqrt(gaps.squared[lane]);
    contact.point = Vec3{0, radius + gaps.along[lane], 0} - gap;
    contact.face = block.normal.get(lane);
    if (contact.distance > touches_axis) {
        contact.normal = gap / contact.distance;
        return contact;
    }
    const Vec3 face = contact.face == Vec3{} ? Vec3{0, 1, 0} : contact.face;
    const float below = gaps.along[lane];
    const float above = axis.length - below;
    contact.normal = below <= above ? face : -face;
    contact.distance = -face.y * (below <= above ? below : above);
    return contact;
}

} // namespace surefoot::detail
