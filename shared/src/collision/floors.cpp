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

/// What lies around a steep contact. Heights are above the feet.
struct StepSurvey {
    /// The highest floor under the capsule.
    float floor = -endless;
    /// The lowest floor that begins just behind the contact.
    float tread = endless;
    /// The highest corner of any triangle there.
    float top = -endless;
};

StepSurvey survey(Surroundings& around, const Walker& walker, Position feet, const Contact& steep) {
    // A rounded or bevelled edge may be this wide.
    const float bevel = 0.3F * walker.capsule.radius;
    StepSurvey found;
    around.scan_below(walker.capsule, feet, walker.step_height + height_tolerance,
                      [&](const Contact& other) {
                          if (walker.is_floor(other.normal)) {
                              found.floor = std::max(found.floor, other.point.y);
                          }
                      });
    around.scan(walker.capsule, feet, bevel, [&](const Contact& other) {
        const Vec3 apart = other.point - steep.point;
        if (dot(horizontal(apart), horizontal(apart)) > bevel * bevel) {
            return;
        }
        found.top = std::max(found.top, other.top);
        if (walker.is_floor(other.face) && apart.y > -height_tolerance) {
            found.tread = std::min(found.tread, other.point.y);
        }
    });
    return found;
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

std::optional<Rest> rest_on_step(Surroundings& around, const Walker& walker, Position feet,
                                 const Contact& contact) {
    const float radius = walker.capsule.radius;
    const float out_of_reach = walker.step_height + radius;
    if (contact.point.y > out_of_reach || (contact.on_face() && contact.top > 2 * out_of_reach)) {
        return std::nullopt;
    }
    const StepSurvey found = survey(around, walker, feet, contact);
    const bool is_ridge = found.top <= contact.top + height_tolerance &&
                          (!contact.on_face() || contact.normal.y < 0.01F);
    const float summit = std::min(found.tread, is_ridge ? found.top : endless);
    if (summit > found.floor + walker.step_height + height_tolerance) {
        return std::nullopt;
    }
    // A step that is higher than the lower cap meets the capsule's side, anywhere below its top.
    const bool at_side = contact.normal.y < 0.01F;
    auto rest = at_side ? rest_on_point({contact.point.x, summit, contact.point.z}, radius)
                        : rest_on(contact, radius);
    if (rest && rest->height > summit) {
        rest = rest_on_point({contact.point.x, summit, contact.point.z}, radius);
    }
    return rest;
}

Footing footing_on(const Contact& contact, const Walker& walker, float height) {
    return {walker.is_floor(contact.face) ? contact.face : Vec3{0, 1, 0}, height, contact.platform};
}

} // namespace surefoot::detail
