#pragma once

#include "collision/facet.hpp"

#include <span>

namespace surefoot::detail {

/// A capsule's axis: from `base`, straight up.
struct Axis {
    Vec3 base;
    float length = 0;
};

/// The shortest lines from a block's triangles to an axis.
struct GapBlock {
    Lanes3 gap;
    Lanes squared;
    /// How far above its base each line meets the axis.
    Lanes along;
};

/// The two inner loops of collision, for one instruction set. Every kernel gives the same bits.
struct Kernel {
    const char* name;
    /// For each of up to 32 blocks, sets a bit for each of its boxes that overlaps `box`. Returns a
    /// bit for each block that has any.
    std::uint32_t (*cull)(std::span<const BoxBlock> blocks, const Bounds& box,
                          std::uint8_t* overlaps);
    /// Of the triangles whose bits are in `wanted`, measures those that are nearer than `reach`,
    /// and returns their bits. It tries planes, then faces, then edges, and stops when it knows.
    unsigned (*measure)(const FacetBlock& block, unsigned wanted, const Axis& axis, float reach,
                        GapBlock& gaps);
};

/// One triangle at a time in plain C++: the reference for the others.
extern const Kernel scalar_kernel;

/// For a CPU that Highway has nothing for: SSE2 on x86-64, and elsewhere the scalar one.
const Kernel& baseline_kernel();

/// The fastest kernel that this CPU can run.
const Kernel& best_kernel();

} // namespace surefoot::detail
