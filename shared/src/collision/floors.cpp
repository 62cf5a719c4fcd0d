#include "collision/floors.hpp"

namespace surefoot::detail {
namespace {

std::optional<Rest> rest_on_point(Vec3 point, float radius) {
    const float upright_squared = radius * radius - (point.x * point.x + point.z * point.z);
    if (upright_squared <= 0) {
        return std::nullopt;
    }
    const float upright = std::sqrt(upright_squared);
    return Rest{point.y + upright - radius, Vec3{-point.x, upright, -point.z} / radius, point.y};
}

/// The height above the feet at which a steep contact ends in a tread or a ridge, if it does.
std::optional<float> summit_of(Surroundings& around, const Walker& walker, Position feet,
                               const Contact& steep) {
    // A rounded or bevelled edge may be this wide.
    const float bevel = 0.3F * walker.capsule.radius;
    float tread = endless;
    float top = steep.top;
    around.scan_column(walker.capsule, feet, bevel, steep.point, [&](const Contact& other) {
        const Vec3 apart = other.point - steep.point;
        if (dot(horizontal(apart), horizontal(apart)) > bevel * bevel) {
            return;
        }
        top = std::max(top, other.top);
        if (walker.is_floor(other.face) && apart.y > -height_tolerance) {
            tread = std::min(tread, other.point.y);
        }
    });
    const bool is_ridge =
        top <= steep.top + height_tolerance && (!steep.on_face() || steep.normal.y < 0.01F);
    const float summit = std::min(tread, is_ridge ? top : endless);
    // No floor under the capsule is higher than the middle of its lower cap.
    return summit <= walker.capsule.radius + walker.step_height ? std::optional(summit)
                                                                : std::nullopt;
}

/// The height above the feet of the highest floor within a step under a capsule.
float floor_under(Surroundings& around, const Walker& walker, Position feet) {
    float floor = -endless;
    around.scan_below(walker.capsule, feet, walker.step_height + height_tolerance,
                      [&](const Contact& other) {
                          if (walker.is_floor(other.normal)) {
                              floor = std::max(floor, other.point.y);
                          }
                      });
    return floor;
}

} // namespace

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

[[gnu::noinline]] std::optional<Rest> rest_on_step(Surroundings& around, const Walker& walker,
                                                   Position feet, const Contact& contact) {
    const float radius = walker.capsule.radius;
    const float out_of_reach = walker.step_height + radius;
    if (contact.point.y > out_of_reach || (contact.on_face() && contact.top > 2 * out_of_reach)) {
        return std::nullopt;
    }
    const auto summit = summit_of(around, walker, feet, contact);
    if (!summit ||
        *summit > floor_under(around, walker, feet) + walker.step_height + height_tolerance) {
        return std::nullopt;
    }
    // A step that is higher than the lower cap meets the capsule's side, anywhere below its top.
    const bool at_side = contact.normal.y < 0.01F;
    auto rest = at_side ? rest_on_point({contact.point.x, *summit, contact.point.z}, radius)
                        : rest_on(contact, radius);
    if (rest && rest->height > *summit) {
        rest = rest_on_point({contact.point.x, *summit, contact.point.z}, radius);
    }
    return rest;
}

} // namespace surefoot::detail
