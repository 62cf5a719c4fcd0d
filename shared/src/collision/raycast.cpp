#include "collision/mover.hpp"

namespace surefoot {
namespace {

using namespace detail;

/// How far along a ray from the origin a triangle lies.
std::optional<double> distance_to(const Corners& corners, Wide way) {
    // Triangles overlap by this share of their size, so that no ray slips through a seam.
    constexpr double overlap = 1e-9;
    const Wide ab = corners[1] - corners[0];
    const Wide ac = corners[2] - corners[0];
    const Wide back = Wide{} - corners[0];
    const Wide across = cross(way, ac);
    const double facing = dot(ab, across);
    if (facing * facing <= 1e-18 * dot(ab, ab) * dot(ac, ac)) {
        return std::nullopt;
    }
    const Wide turned = cross(back, ab);
    const double u = dot(back, across) / facing;
    const double v = dot(way, turned) / facing;
    const double distance = dot(ac, turned) / facing;
    const bool hits = u >= -overlap && v >= -overlap && u + v <= 1 + overlap && distance >= 0;
    return hits ? std::optional(distance) : std::nullopt;
}

/// The distances between which a ray is inside a box. If it misses, the first is the greater.
std::pair<double, double> stretch_in(const Bounds& box, Position origin, Vec3 way, double range) {
    double enter = 0;
    const auto clip = [&](double from, double rate, double low, double high) {
        if (rate != 0) {
            enter = std::max(enter, ((rate > 0 ? low : high) - from) / rate);
            range = std::min(range, ((rate > 0 ? high : low) - from) / rate);
        } else if (from < low || from > high) {
            range = -1;
        }
    };
    clip(origin.x, way.x, box.min.x, box.max.x);
    clip(origin.y, way.y, box.min.y, box.max.y);
    clip(origin.z, way.z, box.min.z, box.max.z);
    return {enter, range};
}

} // namespace

std::optional<Hit> World::raycast(const Ray& ray, TickTime when) const {
    const Position origin = tidy(ray.origin);
    const Vec3 way = normalized(tidy(ray.direction));
    std::optional<Hit> first;
    std::pair<double, std::uint32_t> nearest{ray.range, ~0U};
    if (way == Vec3{} || !(ray.range >= 0)) {
        return first;
    }
    for (const Mesh& mesh : detail::geometry_of(*level_).meshes()) {
        const auto [enter, leave] = stretch_in(grown(mesh.travel, 1), origin, way, nearest.first);
        if (mesh.triangles.empty() || enter > leave) {
            continue;
        }
        const Placement place = placement_of(mesh, *this, when, origin);
        const auto local = [&](double distance) {
            return place.rotation.inverse()(narrowed(widened(way) * distance - place.offset));
        };
        const auto test = [&](std::uint32_t triangle) {
            const Corners corners = place.corners_of(mesh.triangles[triangle]);
            const auto distance = distance_to(corners, widened(way));
            if (!distance || std::pair(*distance, mesh.first_id + triangle) >= nearest) {
                return;
            }
            nearest = {*distance, mesh.first_id + triangle};
            const Wide face = cross(corners[1] - corners[0], corners[2] - corners[0]);
            const double side = dot(face, widened(way)) > 0 ? -1 : 1;
            first = Hit{static_cast<float>(*distance),
                        origin + widened(way) * *distance,
                        tidy(narrowed(face * (side / std::sqrt(dot(face, face))))),
                        mesh.triangles[triangle].surface,
                        mesh.platform,
                        mesh.triangles[triangle].material};
        };
        mesh.index.find_along(local(enter - 1), local(leave + 1), 2 * search_margin, test);
    }
    return first;
}

} // namespace surefoot
