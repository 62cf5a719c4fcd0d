#include "game/hit_test.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

/// From a box's surface to a point, in the box's own frame.
struct Gap {
    float distance = 0;
    /// Zero deep inside.
    Vec3 normal;
};

Gap gap_to(const HitBox& box, Vec3 point) {
    const auto beyond = [](float value, float half) {
        return value - std::max(-half, std::min(value, half));
    };
    const Vec3 outside{beyond(point.x, box.half_size.x), beyond(point.y, box.half_size.y),
                       beyond(point.z, box.half_size.z)};
    return {length(outside) - box.radius, normalized(outside)};
}

/// The distance to a convex shape is convex along a line, so its tangent never overshoots.
std::optional<float> entry_into(const HitBox& box, Vec3 from, Vec3 along, float radius,
                                float range) {
    constexpr int max_advances = 32;
    constexpr float touching = 1e-5F;
    // From near by, because a float is coarse a kilometre away.
    const float reach = length(box.half_size) + box.radius + radius;
    const float skipped = std::max(0.0F, -dot(from, along) - reach);
    const Vec3 start = from + along * skipped;
    float travelled = 0;
    for (int count = 0; count < max_advances && skipped + travelled <= range; ++count) {
        const Gap gap = gap_to(box, start + along * travelled);
        if (gap.distance - radius <= touching) {
            return skipped + travelled;
        }
        const float approach = -dot(gap.normal, along);
        if (!(approach > 0) || travelled > 2 * reach) {
            break;
        }
        travelled += (gap.distance - radius) / approach;
    }
    return std::nullopt;
}

Vec3 in_frame_of(const HitBox& box, const Pose& pose, Position point) {
    return box.rotation.inverse()(pose.to_local(point) - box.centre);
}

} // namespace

void hit_boxes_of(const GameInfo& game, const void* state, const void* profile, HitBoxes& boxes) {
    boxes.clear();
    if (game.presence && !game.presence(state).hittable) {
        return;
    }
    if (game.hit_boxes) {
        game.hit_boxes(state, profile, boxes);
    } else if (const Capsule shape = game.shape(state, profile); shape.radius > 0) {
        boxes.add_capsule({}, {}, shape.radius, shape.height);
    }
}

std::optional<BoxHit> cast_at(std::span<const HitBox> boxes, const Pose& pose, const Ray& ray,
                              float radius) {
    std::optional<BoxHit> first;
    for (const HitBox& box : boxes) {
        const Vec3 along = box.rotation.inverse()(pose.rotation.inverse()(ray.direction));
        const std::optional<float> distance =
            entry_into(box, in_frame_of(box, pose, ray.origin), along, radius, ray.range);
        if (distance && (!first || *distance < first->distance)) {
            first = nearest_on(box, pose, ray.origin + ray.direction * *distance);
            first->distance = *distance;
            // A sharp box has no normal on its very surface, but has one just before it.
            const Position before = ray.origin + ray.direction * (*distance - 1e-3F);
            first->normal = nearest_on(box, pose, before).normal;
        }
    }
    return first;
}

BoxHit nearest_on(const HitBox& box, const Pose& pose, Position point) {
    const Gap gap = gap_to(box, in_frame_of(box, pose, point));
    const Vec3 normal = pose.rotation(box.rotation(gap.normal));
    const float distance = std::max(0.0F, gap.distance);
    return {{distance, point - normal * distance, normal}, box.name};
}

Ray ray_between(Position from, Position to) {
    const Vec3 way = to - from;
    return {from, way == Vec3{} ? Vec3{0, -1, 0} : normalized(way), length(way)};
}

} // namespace surefoot::detail
