#pragma once

// Where a standing body fits, sampled on a grid of columns through a part of the level.

#include <surefoot/level.hpp>

#include <array>

namespace surefoot::detail {

/// A floor with headroom, at the middle of a column.
struct Foothold {
    static constexpr int none = -1;

    Position position;
    /// The cosine of the floor's slope.
    float flatness = 1;
    /// Its triangle is wider than the whole map, as a ground plane or a sea is.
    bool on_backdrop = false;
    /// By the triangles' winding, it is inside a solid or on the back of a face.
    bool hidden = false;
    /// The nearest foothold under it that is not hidden.
    int below = none;
    /// The footholds one stride away, toward -x, +x, -z and +z.
    std::array<int, 4> neighbours{none, none, none, none};
};

/// Maps up to 160 m each way, around where most of the level's floors are.
std::vector<Foothold> map_floors(const std::vector<Triangle>& triangles);

} // namespace surefoot::detail
