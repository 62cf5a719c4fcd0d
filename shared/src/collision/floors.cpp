#include "collision/floors.hpp"

namespace surefoot::detail {

std::optional<Rest> rest_on_point(Vec3 point, float radius) {
    const float upright_squared = radius * radius - (point.x * point.x + point.z * point.z);
    if (upright_squared <= 0) {
        return std::nullopt;
    }
    const float upright = std::sqrt(upright_squared);
    return Rest{point.y + upright - radius, Vec3{-point.x, upright, -point.z} / radius, point.y};
}

std::optional<Rest> rest_on(const Contact& contact, float radius) {
    if (!contact.on_face()) {
        return rest_on_point(contact.point, radius);
    }
    if (contact.normal.y < 0.01F) {
        return std::nullopt;
    }
    const float rise = (radius - contact.distance) / contact.normal.y;
    return Rest{rise, contact.normal, rise + radius * (1 - contact.normal.y)};
}

std::optional<Rest> rest_below(const Contact& contact, float radius) {
    const auto rest = rest_on(contact, radius);
    const float facing = dot(contact.normal, contact.face);
    const Vec3 outward = contact.normal - contact.face * facing;
    const bool at_upper_edge = !contact.on_face() && facing > 0 && outward.y > 0;
    if (!at_upper_edge || contact.face.y < 0.01F || (rest && dot(rest->normal, outward) >= 0)) {
        return rest;
    }
    // Just past a crest, the capsule sinks by the edge and meets the face beyond it.
    const float rise = (radius - contact.distance * facing) / contact.face.y;
    const Vec3 touch = Vec3{0, radius + rise, 0} - contact.face * radius;
    return dot(touch - contact.point, outward) <= 0 ? Rest{rise, contact.face, touch.y} : rest;
}

} // namespace surefoot::detail
