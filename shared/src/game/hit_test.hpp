#pragma once

// Rays, balls and spheres against hit boxes.

#include <surefoot/game.hpp>

namespace surefoot::detail {

struct BoxHit : Hit {
    std::string_view part;
};

/// Fills in a body's hit boxes, which are none if it cannot be hit.
void hit_boxes_of(const GameInfo& game, const void* state, const void* profile, HitBoxes& boxes);

/// The first of the boxes, which are relative to `pose`, that a ball touches along a ray.
std::optional<BoxHit> cast_at(std::span<const HitBox> boxes, const Pose& pose, const Ray& ray,
                              float radius);

/// The point of a box that is nearest to `point`, and how far it is; 0 from inside.
BoxHit nearest_on(const HitBox& box, const Pose& pose, Position point);

/// The straight way of one tick of a flight.
Ray ray_between(Position from, Position to);

} // namespace surefoot::detail
