#include "collision/section.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

/// A corner this near a section is in it, so that one laid through a corner or along an edge never
/// misses by rounding.
constexpr float section_thickness = 5e-4F;

/// Narrows the shares of a line to those for which `start + change * share` is within two limits.
void clip(float start, float change, float low, float high, float& first, float& last) {
    if (change == 0) {
        last = start < low || start > high ? -1 : last;
        return;
    }
    const float at_low = (low - start) / change;
    const float at_high = (high - start) / change;
    first = std::max(first, std::min(at_low, at_high));
    last = std::min(last, std::max(at_low, at_high));
}

Spot spot_at(Wide point, Wide heading) {
    return {static_cast<float>(dot(point, heading)), static_cast<float>(point.y)};
}

} // namespace

std::optional<Cut> Cut::within(const Window& window) const {
    const Spot change{far.along - near.along, far.height - near.height};
    float first = 0;
    float last = 1;
    clip(near.along, change.along, window.min.along, window.max.along, first, last);
    clip(near.height, change.height, window.min.height, window.max.height, first, last);
    if (first > last) {
        return std::nullopt;
    }
    return Cut{{near.along + change.along * first, near.height + change.height * first},
               {near.along + change.along * last, near.height + change.height * last}};
}

Bounds Section::box_of(const Window& window) const {
    const Vec3 near = heading * window.min.along;
    Bounds box = grown(merged({near, near}, heading * window.max.along), 2 * section_thickness);
    box.min.y = window.min.height;
    box.max.y = window.max.height;
    return box;
}

std::optional<Cut> Section::cut(const Corners& corners) const {
    const Wide onward = widened(heading);
    std::array<double, 3> aside{};
    for (std::size_t i = 0; i < 3; ++i) {
        const double distance = corners[i].x * onward.z - corners[i].z * onward.x;
        aside[i] = std::abs(distance) > section_thickness ? distance : 0;
    }
    std::array<Spot, 3> ends;
    std::size_t count = 0;
    for (std::size_t i = 0, before = 2; i < 3; before = i++) {
        if (aside[i] == 0) {
            ends[count++] = spot_at(corners[i], onward);
        } else if (aside[i] * aside[before] < 0) {
            const double share = aside[i] / (aside[i] - aside[before]);
            ends[count++] = spot_at(corners[i] + (corners[before] - corners[i]) * share, onward);
        }
    }
    if (count == 0) {
        return std::nullopt;
    }
    if (count == 3) {
        *std::min_element(ends.begin(), ends.end(),
                          [](Spot a, Spot b) { return a.height < b.height; }) = ends[2];
    }
    const Spot other = ends[count > 1 ? 1 : 0];
    return ends[0].along <= other.along ? Cut{ends[0], other} : Cut{other, ends[0]};
}

} // namespace surefoot::detail
