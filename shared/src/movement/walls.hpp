#pragma once

#include "collision/steps.hpp"
#include "movement/rules.hpp"

namespace surefoot::detail {

/// The nearest triangle within `gap` of the capsule's side that is too steep for a floor or a
/// ceiling, and that `suits` accepts.
template <class Suits>
std::optional<Contact> nearest_steep_face(Stepping& now, float gap, const Suits& suits) {
    const Walker walker = walker_of(now.state, now.profile);
    std::optional<Contact> nearest;
    now.around.scan(
        walker.capsule, now.state.position, gap + height_tolerance, [&](const Contact& contact) {
            // What lies below the feet is part of the floor, such as the sides of its blocks.
            const bool is_steep =
                !walker.is_floor(contact.face) && !walker.is_floor(contact.normal) &&
                !walker.is_floor(-contact.normal) && contact.point.y > height_tolerance;
            if (is_steep && (!nearest || contact.nearer_than(*nearest)) && suits(contact)) {
                nearest = contact;
            }
        });
    return nearest;
}

/// Of those faces, the nearest that is no part of a step.
template <class Suits>
std::optional<Contact> nearest_wall(Stepping& now, float gap, const Suits& suits) {
    constexpr int most_steps = 8;
    std::optional<Contact> step;
    float step_height = 0;
    for (int count = 0; count < most_steps; ++count) {
        const auto face = nearest_steep_face(now, gap, [&](const Contact& contact) {
            return (!step ||
                    (step->nearer_than(contact) && contact.top > step_height + height_tolerance)) &&
                   suits(contact);
        });
        const auto top = face ? step_top(now.around, walker_of(now.state, now.profile),
                                         now.state.position, *face)
                              : std::nullopt;
        if (!top) {
            return face;
        }
        step = face;
        step_height = *top;
    }
    return std::nullopt;
}

/// How far from the capsule's side a wall can be run on: as far as it can be jumped from.
inline float wall_run_gap(const CharacterProfile& profile) {
    return std::max(profile.wall_jump.reach - profile.body.radius, profile.body.radius / 2);
}

/// False if no wall is as near as that, which is so on most ticks. It looks once for all the
/// stances.
inline bool may_touch_wall(Stepping& now) {
    if (!now.steep_face_near) {
        now.steep_face_near =
            nearest_steep_face(now, wall_run_gap(now.profile), [](const Contact& /*face*/) {
                return true;
            }).has_value();
    }
    return *now.steep_face_near;
}

/// The level direction from a wall to the body.
inline Vec3 away_from(const Contact& wall) { return normalized(horizontal(wall.normal)); }

} // namespace surefoot::detail
