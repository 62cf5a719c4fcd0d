#include "collision/boxes.hpp"
#include "collision/triangle_index.hpp"
#include "game/hash.hpp"

#include <BulletCollision/BroadphaseCollision/btQuantizedBvh.h>

#include <array>

namespace surefoot::detail {
namespace {

btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }

class Visitor : public btNodeOverlapCallback {
public:
    explicit Visitor(TriangleIndex::Visit visit) : visit_(visit) {}

    /// Bullet takes the high bits of a leaf's number for the part of a mesh.
    void processNode(int part, int triangle) override {
        visit_(static_cast<std::uint32_t>(part << (31 - MAX_NUM_PARTS_IN_BITS) | triangle));
    }

private:
    TriangleIndex::Visit visit_;
};

/// Bullet's tree, with its nodes filled in here: its own builder takes several times as long, which
/// is longer than all the rest of loading a large level.
class Bvh : public btQuantizedBvh {
public:
    void build(std::span<const Triangle> triangles, const Bounds& bounds) {
        setQuantizationValues(to_bullet(bounds.min), to_bullet(bounds.max));
        std::vector<Node> leaves(triangles.size());
        for (std::size_t i = 0; i < leaves.size(); ++i) {
            const Bounds box = bounds_of(triangles[i]);
            quantize(leaves[i].m_quantizedAabbMin, to_bullet(box.min), 0);
            quantize(leaves[i].m_quantizedAabbMax, to_bullet(box.max), 1);
            leaves[i].m_escapeIndexOrTriangleIndex = static_cast<int>(i);
        }
        m_curNodeIndex = 2 * static_cast<int>(leaves.size()) - 1;
        m_quantizedContiguousNodes.resizeNoInitialize(m_curNodeIndex);
        fill(&m_quantizedContiguousNodes[0], leaves);
    }

private:
    using Node = btQuantizedBvhNode;

    /// A branch comes before its two halves, and holds the number of nodes to skip it by.
    void fill(Node* nodes, std::span<Node> leaves) const {
        if (leaves.size() == 1) {
            *nodes = leaves.front();
            return;
        }
        const std::size_t lower = leaves.size() == 2 ? 1 : split(leaves);
        fill(nodes + 1, leaves.first(lower));
        fill(nodes + 2 * lower, leaves.subspan(lower));
        for (std::size_t axis = 0; axis < 3; ++axis) {
            nodes->m_quantizedAabbMin[axis] = std::min(nodes[1].m_quantizedAabbMin[axis],
                                                       nodes[2 * lower].m_quantizedAabbMin[axis]);
            nodes->m_quantizedAabbMax[axis] = std::max(nodes[1].m_quantizedAabbMax[axis],
                                                       nodes[2 * lower].m_quantizedAabbMax[axis]);
        }
        nodes->m_escapeIndexOrTriangleIndex = 1 - 2 * static_cast<int>(leaves.size());
    }

    static std::int64_t centre(const Node& leaf, std::size_t axis) {
        return leaf.m_quantizedAabbMin[axis] + leaf.m_quantizedAabbMax[axis];
    }

    /// At the mean of the axis along which a sample of them is most spread. Returns how many it
    /// has moved to the front.
    [[nodiscard]] std::size_t split(std::span<Node> leaves) const {
        const std::size_t samples = std::min<std::size_t>(leaves.size(), 256);
        std::array<std::int64_t, 3> sums{};
        std::array<std::int64_t, 3> squares{};
        for (std::size_t i = 0; i < samples; ++i) {
            const Node& leaf = leaves[samples == leaves.size() ? i : scramble(i) % leaves.size()];
            for (std::size_t axis = 0; axis < 3; ++axis) {
                sums[axis] += centre(leaf, axis);
                squares[axis] += centre(leaf, axis) * centre(leaf, axis);
            }
        }
        const auto count = static_cast<std::int64_t>(samples);
        const auto spread = [&](std::size_t axis) {
            const btScalar steps_per_metre = m_bvhQuantization.m_floats[axis];
            return static_cast<btScalar>(squares[axis] * count - sums[axis] * sums[axis]) /
                   (steps_per_metre * steps_per_metre);
        };
        const std::size_t axis = std::ranges::max(std::array<std::size_t, 3>{0, 1, 2}, {}, spread);
        std::size_t lower = 0;
        for (Node& leaf : leaves) { // without a branch, which could not be predicted
            const bool is_lower = centre(leaf, axis) * count < sums[axis];
            std::swap(leaf, leaves[lower]);
            lower += is_lower ? 1 : 0;
        }
        const bool is_lopsided = 8 * std::min(lower, leaves.size() - lower) < leaves.size();
        return is_lopsided ? leaves.size() / 2 : lower;
    }
};

} // namespace

struct TriangleIndex::Tree {
    Bvh bvh;
    Bounds bounds = no_bounds;
};

TriangleIndex::TriangleIndex(std::span<const Triangle> triangles) : tree_(new Tree) {
    for (const Triangle& triangle : triangles) {
        tree_->bounds = merged(tree_->bounds, bounds_of(triangle));
    }
    if (!triangles.empty()) {
        tree_->bvh.build(triangles, tree_->bounds);
    }
}

TriangleIndex::~TriangleIndex() = default;
TriangleIndex::TriangleIndex(TriangleIndex&& other) noexcept = default;

void TriangleIndex::find_in(const Bounds& box, Visit visit) const {
    if (overlap(box, tree_->bounds)) {
        Visitor visitor(visit);
        tree_->bvh.reportAabbOverlappingNodex(&visitor, to_bullet(box.min), to_bullet(box.max));
    }
}

void TriangleIndex::find_along(Vec3 from, Vec3 to, float margin, Visit visit) const {
    if (overlap(grown(merged({from, from}, to), margin), tree_->bounds)) {
        Visitor visitor(visit);
        const btVector3 extent(margin, margin, margin);
        tree_->bvh.reportBoxCastOverlappingNodex(&visitor, to_bullet(from), to_bullet(to), -extent,
                                                 extent);
    }
}

} // namespace surefoot::detail
