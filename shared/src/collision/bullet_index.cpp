#include "collision/boxes.hpp"
#include "collision/triangle_index.hpp"

#include <BulletCollision/CollisionShapes/btOptimizedBvh.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>

namespace surefoot::detail {
namespace {

/// A quantized tree has 21 bits for a triangle's number within its part.
constexpr std::size_t triangles_per_part = 1U << 20U;

btVector3 to_bullet(Vec3 v) { return {v.x, v.y, v.z}; }

class Visitor : public btNodeOverlapCallback {
public:
    explicit Visitor(TriangleIndex::Visit visit) : visit_(visit) {}

    void processNode(int part, int triangle) override {
        visit_(static_cast<std::uint32_t>(part * triangles_per_part + triangle));
    }

private:
    TriangleIndex::Visit visit_;
};

/// Lets Bullet read the corners where they lie, by counting in floats from the first.
std::vector<int> corner_offsets(std::size_t triangle_count) {
    static_assert(sizeof(Triangle) % sizeof(float) == 0 && sizeof(Vec3) == 3 * sizeof(float));
    std::vector<int> offsets(3 * triangle_count);
    for (std::size_t i = 0; i < offsets.size(); ++i) {
        offsets[i] = static_cast<int>(i / 3 * (sizeof(Triangle) / sizeof(float)) + i % 3 * 3);
    }
    return offsets;
}

} // namespace

struct TriangleIndex::Tree {
    btOptimizedBvh bvh;
    Bounds bounds = no_bounds;
};

TriangleIndex::TriangleIndex(std::span<const Triangle> triangles) : tree_(new Tree) {
    if (triangles.empty()) {
        return;
    }
    for (const Triangle& triangle : triangles) {
        tree_->bounds = merged(tree_->bounds, bounds_of(triangle));
    }
    const std::vector<int> offsets = corner_offsets(std::min(triangles.size(), triangles_per_part));
    btTriangleIndexVertexArray mesh;
    for (std::size_t first = 0; first < triangles.size(); first += triangles_per_part) {
        btIndexedMesh part;
        part.m_numTriangles =
            static_cast<int>(std::min(triangles.size() - first, triangles_per_part));
        part.m_triangleIndexBase = reinterpret_cast<const unsigned char*>(offsets.data());
        part.m_triangleIndexStride = 3 * sizeof(int);
        part.m_numVertices = offsets.back() + 1;
        part.m_vertexBase = reinterpret_cast<const unsigned char*>(&triangles[first]);
        part.m_vertexStride = sizeof(float);
        part.m_vertexType = PHY_FLOAT;
        mesh.addIndexedMesh(part);
    }
    tree_->bvh.build(&mesh, true, to_bullet(tree_->bounds.min), to_bullet(tree_->bounds.max));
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
