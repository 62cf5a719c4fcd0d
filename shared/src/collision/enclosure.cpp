#include "collision/enclosure.hpp"

#include "collision/surroundings.hpp"

namespace surefoot::detail {
namespace {

/// Whether a triangle is on the ray from the anchor along `way`.
bool blocks(const Corners& corners, Wide way) {
    const auto& [a, b, c] = corners;
    const double volume = dot(cross(a, b), c);
    return volume != 0 && dot(cross(a, b), way) * volume >= 0 &&
           dot(cross(b, c), way) * volume >= 0 && dot(cross(c, a), way) * volume >= 0;
}

} // namespace

bool encloses(const Mesh& mesh, const Placement& placement) {
    const float range = length(mesh.bounds.max - mesh.bounds.min);
    int open_ways = 0;
    for (const Vec3 axis : {Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}) {
        for (const Vec3 way : {axis, -axis}) {
            bool blocked = false;
            find_placed(
                mesh, placement, merged(Bounds{}, way * range), [&](std::uint32_t triangle) {
                    blocked = blocked ||
                              blocks(placement.corners_of(mesh.triangles[triangle]), widened(way));
                });
            open_ways += blocked ? 0 : 1;
        }
    }
    return open_ways <= 1;
}

} // namespace surefoot::detail
