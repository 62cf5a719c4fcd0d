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

/// Gives nothing if the capsule would pass the contact by.
std::optional<Rest> rest_on(const Contact& contact, float radius);

/// As `rest_on`, for a contact that is still some way below.
std::optional<Rest> rest_below(const Contact& contact, float radius);

/// If a contact that is too steep to stand on is the edge of a step, where the capsule rests on
/// it. A step has a tread or a ridge for a top, and a floor at most `step_height` below that.
std::optional<Rest> rest_on_step(Surroundings& around, const Walker& walker, Position feet,
                                 const Contact& contact);

/// The footing of a capsule that touches a contact `height` above its feet.
inline Footing footing_on(const Contact& contact, const Walker& walker, float height) {
    return {walker.is_floor(contact.face) ? contact.face : Vec3{0, 1, 0}, height, contact.platform};
}

/// Metres up for each metre along the steepest line of a floor.
inline float steepness(Vec3 normal) { return length(horizontal(normal)) / normal.y; }

} // namespace surefoot::detail
