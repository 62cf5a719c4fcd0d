#include "collision/mover.hpp"

namespace surefoot {
namespace {

using namespace detail;

/// A sweep looks this far ahead at a time, in metres.
constexpr float stretch = 8;

/// Conservative advancement from the anchor. The distance to a triangle is convex along a line,
/// so its tangent never overshoots. A capsule that only grazes the triangle passes.
std::optional<Hit> advance(const FacetBlock& facet, Capsule capsule, Vec3 way, float range) {
    constexpr int max_advances = 16;
    constexpr float graze = 3e-4F;
    constexpr float any_distance = 1e9F;
    std::optional<Hit> hit;
    float travelled = 0;
    for (int count = 0; count < max_advances; ++count) {
        const Axis axis = axis_of(capsule, way * travelled);
        GapBlock gaps;
        scalar_kernel.measure(facet, 1, axis, any_distance, gaps);
        const Contact contact = contact_from(facet, gaps, 0, axis, capsule.radius);
        const float approach = -dot(contact.normal, way);
        const float gap = contact.distance - capsule.radius;
        if (approach <= 1e-5F || gap + graze > approach * (range + graze - travelled)) {
            return std::nullopt;
        }
        hit = Hit{std::max(travelled + std::max(gap, -2 * graze) / approach, 0.0F),
                  Position{} + (way * travelled + contact.point), contact.normal};
        if (gap < -graze / 2) {
            break;
        }
        travelled += (gap + graze) / approach;
    }
    return hit;
}

std::optional<Hit> sweep_stretch(const World& world, Tick tick, Capsule capsule, Position from,
                                 Vec3 way, float range) {
    const float radius = capsule.radius;
    const Bounds start{{-radius, 0, -radius}, {radius, capsule.height, radius}};
    const Bounds box = merged(start, shifted(start, way * range));
    std::optional<Hit> first;
    std::uint32_t first_id = 0;
    FacetBlock facet;
    for (const Mesh& mesh : geometry_of(world.level()).meshes()) {
        if (!overlap(mesh.travel, grown(shifted(box, rounded(from)), search_margin))) {
            continue;
        }
        const Placement place = placement_of(mesh, world, tick, from);
        find_placed(mesh, place, box, [&](std::uint32_t triangle) {
            const Corners corners = place.corners_of(mesh.triangles[triangle]);
            if (!overlap(bounds_of(corners), box)) {
                return;
            }
            set_facet(facet, 0, corners);
            const auto hit = advance(facet, capsule, way, range);
            const std::uint32_t id = mesh.first_id + triangle;
            if (hit &&
                (!first || std::pair(hit->distance, id) < std::pair(first->distance, first_id))) {
                first = {hit->distance,     from + widened(hit->point),
                         tidy(hit->normal), mesh.triangles[triangle].surface,
                         mesh.platform,     mesh.triangles[triangle].material};
                first_id = id;
            }
        });
    }
    return first;
}

} // namespace

std::optional<Hit> World::sweep(Capsule capsule, Position from, Vec3 motion, Tick tick) const {
    constexpr float longest = 4 * max_level_extent;
    const float distance = length(motion);
    if (!std::isfinite(distance)) {
        return std::nullopt;
    }
    const Vec3 way = normalized(motion);
    const float range = std::min(distance, longest);
    for (int count = 0; static_cast<float>(count) * stretch < range; ++count) {
        const float done = static_cast<float>(count) * stretch;
        const Position start = tidy(from) + widened(way) * done;
        if (auto hit = sweep_stretch(*this, tick, sane(capsule), start, way,
                                     std::min(stretch, range - done))) {
            hit->distance += done;
            return hit;
        }
    }
    return std::nullopt;
}

Slide World::slide(Capsule capsule, Position from, Vec3 velocity, Tick tick,
                   CollisionCache* cache) const {
    Motion motion{tidy(from), tidy(velocity)};
    Surroundings around(*this, tick, motion.position, cache);
    move(around, {sane(capsule)}, motion, 1 / static_cast<float>(tick_rate_));
    return {tidy(motion.position), tidy(motion.velocity), motion.touched};
}

} // namespace surefoot
