#include "audit/inspector.hpp"

#include "collision/boxes.hpp"

#include <array>

namespace surefoot::detail {
namespace {

using Face = std::array<Wide, 3>;

Face seen_from(Position origin, const Triangle& triangle) {
    const Wide from = widened(origin);
    return {widened(triangle.a) - from, widened(triangle.b) - from, widened(triangle.c) - from};
}

double size(Wide v) { return std::sqrt(dot(v, v)); }

Wide normal_of(const Face& face) { return cross(face[1] - face[0], face[2] - face[0]); }

/// Whether a point's shadow on the plane of a face with some area falls on the face.
bool is_over(const Face& face, Wide point) {
    const Wide normal = normal_of(face);
    for (std::size_t i = 0; i < face.size(); ++i) {
        if (dot(cross(face[(i + 1) % 3] - face[i], point - face[i]), normal) < 0) {
            return false;
        }
    }
    return size(normal) > 1e-12;
}

double flatness_of(const Face& face) {
    const Wide normal = normal_of(face);
    return size(normal) > 0 ? std::abs(normal.y) / size(normal) : 0;
}

std::optional<Wide> piercing(const Face& face, Wide from, Wide to) {
    const double before = dot(from - face[0], normal_of(face));
    const double after = dot(to - face[0], normal_of(face));
    if ((before < 0) == (after < 0)) {
        return std::nullopt;
    }
    const Wide point = from + (to - from) * (before / (before - after));
    return is_over(face, point) ? std::optional(point) : std::nullopt;
}

Wide nearest_on_line(Wide point, Wide from, Wide to) {
    const Wide span = to - from;
    const double squared = dot(span, span);
    return from +
           span * (squared > 0 ? std::clamp(dot(point - from, span) / squared, 0.0, 1.0) : 0);
}

/// The shortest of the lines that it is offered, each from a face to an axis.
struct Shortest {
    Wide on_face;
    Wide on_axis;
    double length = endless;

    void offer(Wide face_end, Wide axis_end) {
        if (const double offered = size(axis_end - face_end); offered < length) {
            *this = {face_end, axis_end, offered};
        }
    }
};

void offer_edge(Shortest& shortest, Wide from, Wide to, Wide a, Wide b) {
    const Wide across = cross(to - from, b - a);
    if (const double squared = dot(across, across); squared > 1e-24) {
        const double on_axis = dot(cross(a - from, b - a), across) / squared;
        const double on_edge = dot(cross(a - from, to - from), across) / squared;
        if (on_axis > 0 && on_axis < 1 && on_edge > 0 && on_edge < 1) {
            shortest.offer(a + (b - a) * on_edge, from + (to - from) * on_axis);
        }
    }
    shortest.offer(nearest_on_line(from, a, b), from);
    shortest.offer(nearest_on_line(to, a, b), to);
    shortest.offer(a, nearest_on_line(a, from, to));
}

Shortest face_to_axis(const Face& face, Wide from, Wide to) {
    Shortest shortest;
    if (const auto point = piercing(face, from, to)) {
        shortest.offer(*point, *point);
    }
    const Wide normal = normal_of(face);
    for (const Wide end : {from, to}) {
        if (is_over(face, end)) {
            shortest.offer(end - normal * (dot(end - face[0], normal) / dot(normal, normal)), end);
        }
    }
    for (std::size_t i = 0; i < face.size(); ++i) {
        offer_edge(shortest, from, to, face[i], face[(i + 1) % 3]);
    }
    return shortest;
}

Bounds box_around(Position from, Position to, double reach) {
    constexpr double rounding = 0.01;
    return grown(merged({rounded(from), rounded(from)}, rounded(to)),
                 static_cast<float>(reach + rounding));
}

} // namespace

Inspector::Inspector(std::span<const Triangle> triangles) : covered_(no_bounds) {
    for (const Triangle& triangle : triangles) {
        all_.push_back({bounds_of(triangle), &triangle});
    }
}

const std::vector<Inspector::Boxed>& Inspector::around(const Bounds& box) {
    if (!contains(covered_, box)) {
        covered_ = grown(box, 1);
        near_.clear();
        std::copy_if(all_.begin(), all_.end(), std::back_inserter(near_),
                     [&](const Boxed& boxed) { return overlap(boxed.box, covered_); });
    }
    return near_;
}

std::vector<Inspector::Touch> Inspector::touches(Position from, Position to, double radius,
                                                 double margin) {
    const Bounds box = box_around(from, to, radius + margin);
    std::vector<Touch> found;
    for (const Boxed& boxed : around(box)) {
        if (!overlap(boxed.box, box)) {
            continue;
        }
        const Face face = seen_from(from, *boxed.triangle);
        const auto [on_face, on_axis, gap] = face_to_axis(face, {}, widened(to) - widened(from));
        if (gap < radius + margin) {
            found.push_back({from + on_face, (on_axis - on_face) * (gap > 0 ? 1 / gap : 0),
                             flatness_of(face), radius - gap});
        }
    }
    return found;
}

std::vector<Inspector::Touch> Inspector::touches(Capsule capsule, Position feet, double margin) {
    const auto [radius, height] = capsule;
    return touches(feet + Vec3{0, radius, 0}, feet + Vec3{0, height - radius, 0}, radius, margin);
}

double Inspector::depth(Capsule capsule, Position feet) {
    return deepest_of(touches(capsule, feet, 0));
}

std::optional<Inspector::Crossing> Inspector::first_crossing(Position from, Position to) {
    const Bounds box = box_around(from, to, 0);
    std::optional<Crossing> first;
    double nearest = endless;
    for (const Boxed& boxed : around(box)) {
        if (!overlap(boxed.box, box)) {
            continue;
        }
        const Face face = seen_from(from, *boxed.triangle);
        const auto point = piercing(face, {}, widened(to) - widened(from));
        if (point && size(*point) < nearest) {
            nearest = size(*point);
            first = {from + *point, flatness_of(face)};
        }
    }
    return first;
}

bool Inspector::has_way_round(Position from, Position to) {
    const Vec3 way = to - from;
    const Vec3 aside = normalized(cross(way, {0, 1, 0})) * length(way);
    for (const Vec3 bend : {aside, -aside, Vec3{0, length(way), 0}}) {
        for (const float share : {0.125F, 0.25F, 0.5F, 1.0F}) {
            const Position corner = from + (way / 2 + bend * share);
            if (!crosses(from, corner) && !crosses(corner, to)) {
                return true;
            }
        }
    }
    return false;
}

double deepest_of(const std::vector<Inspector::Touch>& touches) {
    double deepest = 0;
    for (const Inspector::Touch& touch : touches) {
        deepest = std::max(deepest, touch.depth);
    }
    return deepest;
}

} // namespace surefoot::detail
