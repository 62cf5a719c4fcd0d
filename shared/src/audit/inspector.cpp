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

bool pierces(const Face& face, Wide from, Wide to) {
    const double before = dot(from - face[0], normal_of(face));
    const double after = dot(to - face[0], normal_of(face));
    return (before < 0) != (after < 0) &&
           is_over(face, from + (to - from) * (before / (before - after)));
}

double point_to_line(Wide point, Wide from, Wide to) {
    const Wide span = to - from;
    const double squared = dot(span, span);
    const double share = squared > 0 ? std::clamp(dot(point - from, span) / squared, 0.0, 1.0) : 0;
    return size(from + span * share - point);
}

double line_to_line(Wide a, Wide b, Wide c, Wide d) {
    const Wide across = cross(b - a, d - c);
    if (const double squared = dot(across, across); squared > 1e-24) {
        const double on_first = dot(cross(c - a, d - c), across) / squared;
        const double on_second = dot(cross(c - a, b - a), across) / squared;
        if (on_first > 0 && on_first < 1 && on_second > 0 && on_second < 1) {
            return std::abs(dot(c - a, across)) / std::sqrt(squared);
        }
    }
    return std::min({point_to_line(a, c, d), point_to_line(b, c, d), point_to_line(c, a, b),
                     point_to_line(d, a, b)});
}

double line_to_face(Wide from, Wide to, const Face& face) {
    double distance = pierces(face, from, to) ? 0 : endless;
    for (const Wide end : {from, to}) {
        if (is_over(face, end)) {
            const Wide normal = normal_of(face);
            distance = std::min(distance, std::abs(dot(end - face[0], normal)) / size(normal));
        }
    }
    for (std::size_t i = 0; i < face.size(); ++i) {
        distance = std::min(distance, line_to_line(from, to, face[i], face[(i + 1) % 3]));
    }
    return distance;
}

constexpr float box_margin = 0.01F;

} // namespace

Inspector::Inspector(const Level& level) : covered_(no_bounds) {
    for (const Triangle& triangle : level.data().triangles) {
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

double Inspector::depth(Capsule capsule, Position feet) {
    const auto [radius, height] = capsule;
    const Bounds shape{{-radius, 0, -radius}, {radius, height, radius}};
    const Bounds box = grown(shifted(shape, rounded(feet)), box_margin);
    double nearest = radius;
    for (const Boxed& boxed : around(box)) {
        if (overlap(boxed.box, box)) {
            nearest = std::min(nearest, line_to_face({0, radius, 0}, {0, height - radius, 0},
                                                     seen_from(feet, *boxed.triangle)));
        }
    }
    return radius - nearest;
}

bool Inspector::crosses(Position from, Position to) {
    const Bounds box = grown(merged({rounded(from), rounded(from)}, rounded(to)), box_margin);
    const auto& near = around(box);
    return std::any_of(near.begin(), near.end(), [&](const Boxed& boxed) {
        return overlap(boxed.box, box) &&
               pierces(seen_from(from, *boxed.triangle), {}, widened(to) - widened(from));
    });
}

} // namespace surefoot::detail
