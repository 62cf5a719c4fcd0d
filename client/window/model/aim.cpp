#include "model/aim.hpp"

#include <algorithm>

namespace surefoot::window {
namespace {

/// Steps along the ray by the distance to the capsule, which never overshoots.
std::optional<float> distance_to(const Figure& figure, const Ray& ray) {
    const Capsule shape = figure.shape;
    const Vec3 start = ray.origin - figure.state.position;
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

Aim aim_of(const Scene& scene, const Figure& shooter, Look look) {
    Ray ray{Character::eye(shooter.state, scene.profile), direction(look.yaw, look.pitch)};
    if (const auto hit = scene.world->raycast(ray, scene.time)) {
        ray.range = hit->distance;
    }
    bool on_player = false;
    for (const Figure& other : scene.others) {
        if (const auto distance = distance_to(other, ray)) {
            ray.range = *distance;
            on_player = true;
        }
    }
    return {ray.origin, ray.origin + ray.direction * ray.range, on_player};
}

} // namespace surefoot::window
