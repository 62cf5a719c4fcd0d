// The kernel, written once. It is included into a namespace that has defined `Real` (a float or a
// vector of them), `width`, `load`, `store`, `splat`, `bits_of`, and Highway's `Min`, `Max`, `And`
// and `IfThenElse`. CPUs disagree on whether Min(0, -0) is negative, so results have 0 added.

struct Real3 {
    Real x;
    Real y;
    Real z;
};

/// From a triangle to the axis.
struct Gap {
    Real3 line;
    Real squared;
    Real along;
};

inline Real3 load3(const Lanes3& lanes, std::size_t at) {
    return {load(lanes.x, at), load(lanes.y, at), load(lanes.z, at)};
}

inline Real dot3(const Real3& a, const Real3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

inline Real clamped(Real value, Real low, Real high) { return Min(Max(value, low), high); }

template <class Mask> inline Gap either(Mask first, const Gap& a, const Gap& b) {
    return {{IfThenElse(first, a.line.x, b.line.x), IfThenElse(first, a.line.y, b.line.y),
             IfThenElse(first, a.line.z, b.line.z)},
            IfThenElse(first, a.squared, b.squared),
            IfThenElse(first, a.along, b.along)};
}

/// `start` leads from the edge's origin to the axis's base.
inline Gap gap_to_edge(const Real3& start, const Real3& span, Real first, Real height) {
    const Real zero = splat(0);
    const Real tiny = splat(1e-12F);
    const Real last = first + splat(1);
    const Real level_squared = span.x * span.x + span.z * span.z + tiny;
    const Real level_dot = start.x * span.x + start.z * span.z;
    const Real inverse_squared = splat(1) / (level_squared + span.y * span.y);
    // Nearest as seen from above, then nearest to that height on the axis.
    const Real from_above = clamped(level_dot / level_squared, first, last);
    const Real guess = clamped(span.y * from_above - start.y, zero, height);
    const Real t = clamped((level_dot + (start.y + guess) * span.y) * inverse_squared, first, last);
    const Real rise = span.y * t - start.y;
    const Real along = clamped(rise, zero, height);
    const Real3 line{start.x - span.x * t, along - rise, start.z - span.z * t};
    return {line, dot3(line, line), along};
}

/// To the plane, from the end of the axis that is nearer, or from where the axis crosses it.
inline Gap gap_to_plane(const Real3& normal, Real base_distance, Real height) {
    const Real zero = splat(0);
    const Real along = clamped((zero - base_distance) / Max(normal.y, splat(1e-12F)), zero, height);
    const Real distance = base_distance + normal.y * along;
    return {{normal.x * distance, normal.y * distance, normal.z * distance},
            distance * distance,
            along};
}

/// Positive if the point that `start` leads to lies on the inner side of the edge.
inline Real inwardness(const Real3& start, const Real3& span, const Real3& normal) {
    return dot3(start,
                {normal.y * span.z - normal.z * span.y, normal.z * span.x - normal.x * span.z,
                 normal.x * span.y - normal.y * span.x});
}

inline Gap gap_to_triangle(const FacetBlock& block, std::size_t at, const Axis& axis) {
    const Real3 base{splat(axis.base.x), splat(axis.base.y), splat(axis.base.z)};
    const Real height = splat(axis.length);
    const Real3 normal = load3(block.normal, at);
    const Gap face = gap_to_plane(normal, dot3(normal, base) - load(block.offset, at), height);
    Gap nearest{face.line, splat(endless), face.along};
    Real inside = splat(endless);
    for (const EdgeBlock& edge : block.edges) {
        const Real3 origin = load3(edge.origin, at);
        const Real3 span = load3(edge.span, at);
        const Real3 start{base.x - origin.x, base.y - origin.y, base.z - origin.z};
        const Gap gap = gap_to_edge(start, span, load(edge.first, at), height);
        nearest = either(gap.squared < nearest.squared, gap, nearest);
        inside = Min(inside, inwardness({start.x, start.y + face.along, start.z}, span, normal));
    }
    return either(splat(0) < inside, face, nearest);
}

inline unsigned measure(const FacetBlock& block, unsigned wanted, const Axis& axis, float reach,
                        GapBlock& gaps) {
    const Real zero = splat(0);
    unsigned near = 0;
    for (std::size_t at = 0; at < block_size; at += width) {
        if (((wanted >> at) & ((1U << width) - 1)) == 0) {
            continue;
        }
        const Gap gap = gap_to_triangle(block, at, axis);
        store(gap.line.x + zero, gaps.gap.x, at);
        store(gap.line.y + zero, gaps.gap.y, at);
        store(gap.line.z + zero, gaps.gap.z, at);
        store(gap.squared, gaps.squared, at);
        store(gap.along + zero, gaps.along, at);
        near |= bits_of(gap.squared < splat(reach * reach)) << at;
    }
    return near & wanted;
}

inline void cull(std::span<const BoxBlock> blocks, const Bounds& box, std::uint8_t* overlaps) {
    const Real3 low{splat(box.min.x), splat(box.min.y), splat(box.min.z)};
    const Real3 high{splat(box.max.x), splat(box.max.y), splat(box.max.z)};
    for (const BoxBlock& block : blocks) {
        unsigned bits = 0;
        for (std::size_t at = 0; at < block_size; at += width) {
            const Real3 min = load3(block.min, at);
            const Real3 max = load3(block.max, at);
            const auto starts_before = And(And(min.x < high.x, min.y < high.y), min.z < high.z);
            const auto ends_after = And(And(low.x < max.x, low.y < max.y), low.z < max.z);
            bits |= bits_of(And(starts_before, ends_after)) << at;
        }
        *overlaps++ = static_cast<std::uint8_t>(bits);
    }
}
