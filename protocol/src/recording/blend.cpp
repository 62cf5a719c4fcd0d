#include "recording/blend.hpp"

#include <cmath>

namespace surefoot::detail {
namespace {

/// The short way round. `resolve_pose` gives it its size.
Rotation blended(Rotation from, Rotation to, float share) {
    const float agreement = from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w;
    const float of_to = agreement < 0 ? -share : share;
    const float of_from = 1 - share;
    return {from.x * of_from + to.x * of_to, from.y * of_from + to.y * of_to,
            from.z * of_from + to.z * of_to, from.w * of_from + to.w * of_to};
}

} // namespace

void blend_fields(const ValueInfo& schema, void* value, const void* next, double share) {
    for (const FieldInfo& field : schema.fields) {
        if (field.blend == Blend::hold) {
            continue;
        }
        const double from = field.read(value);
        double change = field.read(next) - from;
        if (field.blend == Blend::angle) {
            change = std::remainder(change, 360);
        }
        if (std::isfinite(change) &&
            (field.snaps_over == 0 || std::abs(change) <= field.snaps_over)) {
            field.write(value, from + share * change);
        }
    }
}

void blend_object(const GameTypeInfo& type, void* value, const void* next, double share) {
    if (type.kind == GameTypeInfo::Kind::projectile) {
        Position& position = static_cast<Projectile*>(value)->position;
        position = position + (static_cast<const Projectile*>(next)->position - position) *
                                  static_cast<float>(share);
    } else if (type.kind == GameTypeInfo::Kind::placed_entity) {
        auto& entity = *static_cast<PlacedEntity*>(value);
        const auto& later = *static_cast<const PlacedEntity*>(next);
        if (entity.teleports == later.teleports && entity.carrier == later.carrier &&
            entity.platform == later.platform) {
            const Rotation turned =
                blended(entity.rotation, later.rotation, static_cast<float>(share));
            blend_fields(type.value, value, next, share);
            entity.rotation = turned;
        }
    } else {
        blend_fields(type.value, value, next, share);
    }
}

} // namespace surefoot::detail
