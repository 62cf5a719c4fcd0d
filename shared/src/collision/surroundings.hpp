#pragma once

#include "collision/patch.hpp"

namespace surefoot {

struct CollisionCache::Contents {
    explicit Contents(float first_margin) : margin(first_margin) {}

    const detail::Kernel* kernel = &detail::best_kernel();
    std::uint64_t level_serial = 0;
    Position anchor;
    /// How far beyond a probe to gather. It shrinks where the level is dense.
    float margin;
    /// Whether any platform ever comes into the patch's box.
    bool platforms_near = false;
    detail::Patch<32> patch;
};

namespace detail {

/// The triangles around one body on one tick. A scan meets the same contacts whatever is cached,
/// but in any order.
class Surroundings {
public:
    Surroundings(const World& world, Tick tick, Position near, CollisionCache* cache);

    /// Meets every triangle within `margin` of a capsule.
    void scan(Capsule capsule, Position feet, float margin, VisitContact visit);
    /// Meets every triangle that a capsule's lower cap would touch if it sank by `depth`.
    void scan_below(Capsule capsule, Position feet, float depth, VisitContact visit);
    /// The triangle that is deepest in a capsule, if any is in it by more than `tolerance`.
    std::optional<Contact> deepest(Capsule capsule, Position feet, float tolerance);

    /// Leaves one platform out of later scans, or with `none`, takes it back in.
    void ignore(PlatformId platform);
    /// Leaves all platforms out of later scans, or takes them back in.
    void ignore_platforms(bool ignores) { ignores_platforms_ = ignores; }

private:
    void scan(const Probe& probe, VisitContact visit);
    void gather_fixed(const Probe& probe, VisitContact visit);
    void gather_moving(const Probe& probe, VisitContact visit);
    template <class AnyPatch>
    bool gather(AnyPatch& patch, const Mesh& mesh, const Bounds& box, const Probe& probe,
                VisitContact visit);
    template <class AnyPatch> void scan(AnyPatch& patch, const Probe& probe, VisitContact visit);
    const Placement& placement(const Mesh& mesh);

    const World& world_;
    const LevelGeometry& geometry_;
    Tick tick_;
    CollisionCache::Contents uncached_;
    CollisionCache::Contents& fixed_;
    Patch<8> moving_;
    const Mesh* placed_ = nullptr;
    Placement placement_;
    PlatformId ignored_ = PlatformId::none;
    bool ignores_platforms_ = false;
};

/// Where a mesh lies at a moment, relative to `anchor`.
Placement placement_of(const Mesh& mesh, const World& world, TickTime when, Position anchor);

/// Finds the triangles of a placed mesh that may be in a box around the anchor.
void find_placed(const Mesh& mesh, const Placement& placement, const Bounds& box,
                 TriangleIndex::Visit visit);

} // namespace detail
} // namespace surefoot
