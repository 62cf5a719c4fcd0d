#include "collision/level_geometry.hpp"

#include "collision/boxes.hpp"

#include <atomic>

namespace surefoot::detail {
namespace {

std::uint64_t next_serial() {
    static std::atomic<std::uint64_t> count = 0;
    return ++count;
}

Mesh mesh_of(std::span<const Triangle> triangles, std::uint32_t first_id, PlatformId platform) {
    Bounds bounds = no_bounds;
    float widest = 0;
    for (const Triangle& triangle : triangles) {
        const Bounds box = bounds_of(triangle);
        bounds = merged(bounds, box);
        widest = std::max(widest, length(box.max - box.min));
    }
    return {triangles,     TriangleIndex(triangles), first_id, platform, bounds, bounds,
            1.75F * widest};
}

/// Around every way that a platform is turned, relative to its position.
Bounds turning_room(const Bounds& shape, const std::vector<Keyframe>& keyframes) {
    const Rotation first = keyframes.front().rotation;
    if (std::all_of(keyframes.begin(), keyframes.end(),
                    [&](const Keyframe& key) { return key.rotation == first; })) {
        return turned(shape, first);
    }
    const Vec3 farthest = merged(shape, {-shape.max, -shape.min}).max;
    const bool stays_level = std::all_of(keyframes.begin(), keyframes.end(), [](const Keyframe& k) {
        return k.rotation.x == 0 && k.rotation.z == 0;
    });
    if (stays_level) {
        const float radius = length(horizontal(farthest));
        return {{-radius, shape.min.y, -radius}, {radius, shape.max.y, radius}};
    }
    return grown({}, length(farthest));
}

Bounds travel_of(const Bounds& shape, const std::vector<Keyframe>& keyframes) {
    const Bounds room = turning_room(shape, keyframes);
    Bounds travel = no_bounds;
    for (const Keyframe& key : keyframes) {
        travel = merged(travel, shifted(room, key.position));
    }
    return grown(travel, search_margin);
}

} // namespace

LevelGeometry::LevelGeometry(const LevelData& data) : serial_(next_serial()) {
    meshes_.push_back(mesh_of(data.triangles, 0, PlatformId::none));
    travel_ = fixed().bounds;
    auto next_id = static_cast<std::uint32_t>(data.triangles.size());
    for (const Platform& platform : data.platforms) {
        Mesh mesh =
            mesh_of(platform.triangles, next_id, static_cast<PlatformId>(platforms().size()));
        mesh.travel = travel_of(mesh.bounds, platform.keyframes);
        travel_ = merged(travel_, mesh.travel);
        next_id += static_cast<std::uint32_t>(platform.triangles.size());
        meshes_.push_back(std::move(mesh));
    }
}

} // namespace surefoot::detail
