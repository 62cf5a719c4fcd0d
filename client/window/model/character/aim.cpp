#include "model/character/aim.hpp"

#include <algorithm>

namespace surefoot::window {
namespace {

/// Steps along the ray by the distance to the capsule, which never overshoots.
std::optional<float> distance_to(const Figure& figure, const Ray& ray) {
    const Capsule shape = figure.shape;
    const Vec3 start = ray.origin - figure.feet;
    float travelled = 0;
    for (int round = 0; round < 64 && travelled < ray.range; ++round) {
        const Vec3 at = start + ray.direction * travelled;
        const float axis = std::max(std::min(at.y, shape.height - shape.radius), shape.radius);
        const float gap = length(at - Vec3{0, axis, 0}) - shape.radius;
        if (gap < 0.001F) {
            return travelled;
        }
        travelled += gap;
    }
    return std::nullopt;
}

} // namespace

Aim aim_from(Position eye, Look look, const FrameInfo& frame,
             std::span<const DrawnCharacter> players) {
    Ray ray{eye, direction(look.yaw, look.pitch)};
    if (const auto hit = frame.world->raycast(ray, frame.time)) {
        ray.range = hit->distance;
    }
    bool on_player = false;
    for (const DrawnCharacter& player : players) {
        if (const auto distance = player.own ? std::nullopt : distance_to(player.figure, ray)) {
            ray.range = *distance;
            on_player = true;
        }
    }
    return {ray.origin, ray.origin + ray.direction * ray.range, on_player};
}

} // namespace surefoot::window
