#include "level/import/triangulate.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

struct FlatCorner {
    double u = 0;
    double v = 0;
    std::size_t index = 0;
};

/// Twice the signed area, which is positive for a left turn.
double turn(const FlatCorner& a, const FlatCorner& b, const FlatCorner& c) {
    return (b.u - a.u) * (c.v - a.v) - (b.v - a.v) * (c.u - a.u);
}

bool same_place(const FlatCorner& a, const FlatCorner& b) { return a.u == b.u && a.v == b.v; }

/// Seen along the axis that shows the most of it, from the side where it runs counter-clockwise.
std::vector<FlatCorner> flattened(std::span<const Vec3> outline) {
    Vec3 normal;
    for (std::size_t i = 2; i < outline.size(); ++i) {
        normal = normal + cross(outline[i - 1] - outline[0], outline[i] - outline[0]);
    }
    constexpr std::array<float Vec3::*, 3> axes{&Vec3::x, &Vec3::y, &Vec3::z};
    std::size_t along = 0;
    for (std::size_t axis = 1; axis < axes.size(); ++axis) {
        along = std::abs(normal.*axes[axis]) > std::abs(normal.*axes[along]) ? axis : along;
    }
    const double side = normal.*axes[along] < 0 ? -1 : 1;
    std::vector<FlatCorner> ring;
    ring.reserve(outline.size());
    for (const Vec3 corner : outline) {
        ring.push_back(
            {corner.*axes[(along + 1) % 3], corner.*axes[(along + 2) % 3] * side, ring.size()});
    }
    return ring;
}

class EarClipper {
public:
    explicit EarClipper(std::span<const Vec3> outline) : ring_(flattened(outline)) {}

    std::vector<CornerTriple> clip() {
        std::vector<CornerTriple> triangles;
        std::size_t tip = 1;
        while (ring_.size() >= 3) {
            tip = next_ear(tip);
            triangles.push_back({before(tip).index, ring_[tip].index, after(tip).index});
            ring_.erase(ring_.begin() + static_cast<std::ptrdiff_t>(tip));
        }
        return triangles;
    }

private:
    [[nodiscard]] const FlatCorner& before(std::size_t at) const {
        return ring_[(at + ring_.size() - 1) % ring_.size()];
    }
    [[nodiscard]] const FlatCorner& after(std::size_t at) const {
        return ring_[(at + 1) % ring_.size()];
    }

    /// An outline that crosses itself may have no ear, and then any corner will do.
    std::size_t next_ear(std::size_t from) {
        for (std::size_t tip = 0; tip < ring_.size(); ++tip) {
            if (covers_nothing(tip)) { // first, because its two sides would confuse `is_ear`
                return tip;
            }
        }
        for (std::size_t tried = 0; has_ears_ && tried < ring_.size(); ++tried) {
            if (const std::size_t tip = (from + tried) % ring_.size(); is_ear(tip)) {
                return tip;
            }
        }
        has_ears_ = false;
        return from % ring_.size();
    }

    /// The tip of a spike with no width, or a corner that is given twice.
    [[nodiscard]] bool covers_nothing(std::size_t tip) const {
        const FlatCorner& a = before(tip);
        const FlatCorner& b = ring_[tip];
        const FlatCorner& c = after(tip);
        return turn(a, b, c) == 0 && (b.u - a.u) * (c.u - b.u) + (b.v - a.v) * (c.v - b.v) <= 0;
    }

    [[nodiscard]] bool is_ear(std::size_t tip) const {
        const FlatCorner& a = before(tip);
        const FlatCorner& b = ring_[tip];
        const FlatCorner& c = after(tip);
        return turn(a, b, c) > 0 &&
               std::none_of(ring_.begin(), ring_.end(), [&](const FlatCorner& other) {
                   return turn(c, a, other) >= 0 && turn(a, b, other) >= 0 &&
                          turn(b, c, other) >= 0 && !same_place(other, a) &&
                          !same_place(other, b) && !same_place(other, c);
               });
    }

    std::vector<FlatCorner> ring_;
    bool has_ears_ = true;
};

} // namespace

std::vector<CornerTriple> triangulate(std::span<const Vec3> outline) {
    return EarClipper(outline).clip();
}

} // namespace surefoot::detail
