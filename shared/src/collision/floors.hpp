#pragma once

// What a capsule can stand on, and how high.

#include "collision/stride.hpp"

namespace surefoot::detail {

/// Where a capsule touches a contact after moving straight up or down.
struct Rest {
    float rise = 0;
    Vec3 normal;
    /// Of the point of contact, above the feet as they are now.
    float height = 0;
};

/// Gives nothing if the capsule would pass the point or the contact by.
std::optional<Rest> rest_on_point(Vec3 point, float radius);
std::optional<Rest> rest_on(const Contact& contact, float radius);

/// As `rest_on`, for a contact that is still some way below.
std::optional<Rest> rest_below(const Contact& contact, float radius);

/// The footing of a capsule on a contact, with `Footing::height` given.
inline Footing footing_on(const Contact& contact, const Walker& walker, float height) {
    return {walker.is_floor(contact.face) ? contact.face : Vec3{0, 1, 0}, height, contact.platform,
            contact.material};
}

/// Metres up for each metre along the steepest line of a floor.
inline float steepness(Vec3 normal) { return length(horizontal(normal)) / normal.y; }

} // namespace surefoot::detail
