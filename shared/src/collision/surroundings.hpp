#pragma once

#include "collision/patch.hpp"

namespace surefoot::detail {

struct CacheContents {
    explicit CacheContents(float first_margin) : margin(first_margin) {}

    const Kernel* kernel = &best_kernel();
    std::uint64_t level_serial = 0;
    Position anchor;
    /// How far beyond a probe to gather. It shrinks where the level is dense.
    float margin;
    /// A corner of the box that caused the last gathering.
    Vec3 last_needed;
    /// Whether any platform ever comes into the patch's box.
    bool platforms_near = false;
    Patch<32> patch;
};

/// Fetches all of a cache but its blocks of triangles. `prefetch_triangles` and every step read it.
inline void prefetch_summary(CollisionCache& cache) { prefetch_start<160>(contents_of(cache)); }

inline void prefetch_triangles(CollisionCache& cache) {
    contents_of(cache).patch.prefetch_triangles();
}

/// The triangles around one body on one tick. A scan meets the same contacts whatever is cached,
/// but in any order.
class Surroundings {
public:
    Surroundings(const World& world, Tick tick, Position near, CollisionCache* cache);

    /// Meets every triangle within `margin` of a capsule.
    template <class Visit>
    void scan(Capsule capsule, Position feet, float margin, const Visit& visit) {
        scan(probe_around(capsule, feet, margin), visit);
    }
    /// As `scan`, but may leave out what is further than `margin`, seen from above, from `spot`,
    /// which is relative to the feet.
    template <class Visit>
    void scan_column(Capsule capsule, Position feet, float margin, Vec3 spot, const Visit& visit) {
        Probe probe = probe_around(capsule, feet, margin);
        const Vec3 centre = probe.feet + spot;
        probe.box = {{centre.x - margin, probe.box.min.y, centre.z - margin},
                     {centre.x + margin, probe.box.max.y, centre.z + margin}};
        scan(probe, visit);
    }
    /// Meets every triangle that a capsule's lower cap would touch if it sank by `depth`.
    template <class Visit>
    void scan_below(Capsule capsule, Position feet, float depth, const Visit& visit) {
        const Vec3 local = feet - fixed_.anchor;
        const float radius = capsule.radius;
        const Bounds box{{-radius, -depth, -radius}, {radius, radius, radius}};
        scan({{radius, 2 * radius}, local, shifted(box, local), radius + depth}, visit);
    }
    /// The triangle that is deepest in a capsule, if any is in it by more than `tolerance`.
    std::optional<Contact> deepest(Capsule capsule, Position feet, float tolerance);
    /// Whether no triangle's box overlaps the box around a capsule's whole way.
    bool is_open(Capsule capsule, Position feet, Vec3 way);

    /// Leaves one platform out of later scans, or with `none`, takes it back in.
    void ignore(PlatformId platform);
    /// Leaves all platforms out of later scans, or takes them back in.
    void ignore_platforms(bool ignores) { ignores_platforms_ = ignores; }

private:
    [[nodiscard]] Probe probe_around(Capsule capsule, Position feet, float margin) const {
        const Vec3 local = feet - fixed_.anchor;
        const float reach = capsule.radius + margin;
        const Bounds box{{-reach, -margin, -reach}, {reach, capsule.height + margin, reach}};
        return {capsule, local, shifted(box, local), reach};
    }

    template <class Visit> void scan(const Probe& probe, const Visit& visit) {
        if (!contains(fixed_.patch.covered, probe.box)) {
            gather_fixed(probe.box, [&] { scan_overflow(fixed_.patch, probe, visit); });
        }
        scan(fixed_.patch, probe, visit);
        if (fixed_.platforms_near && !ignores_platforms_) {
            scan_platforms(probe, visit);
        }
    }
    template <class AnyPatch, class Visit>
    void scan(AnyPatch& patch, const Probe& probe, const Visit& visit) {
        patch.scan(
            *fixed_.kernel, probe,
            [this](const Mesh& mesh) -> const Placement& { return placement(mesh); }, visit);
    }
    void scan_overflow(Patch<32>& patch, const Probe& probe, VisitContact visit);
    void scan_platforms(const Probe& probe, VisitContact visit);

    // Each of these fills a patch with the triangles in a box and around it. If they do not fit,
    // it calls `on_full` before it empties the patch for more.
    void gather_fixed(const Bounds& needed, Callback<> on_full);
    void gather_moving(const Bounds& needed, Callback<> on_full);
    template <class AnyPatch>
    bool gather(AnyPatch& patch, const Mesh& mesh, const Bounds& box, const Bounds& needed,
                Callback<> on_full);

    /// A box around the anchor as one in the level, with room for rounding.
    [[nodiscard]] Bounds in_level(const Bounds& box) const;
    const Placement& placement(const Mesh& mesh);

    const World& world_;
    const LevelGeometry& geometry_;
    Tick tick_;
    std::optional<CacheContents> uncached_;
    CacheContents& fixed_;
    Patch<8> moving_;
    const Mesh* placed_ = nullptr;
    Placement placement_;
    PlatformId ignored_ = PlatformId::none;
    bool ignores_platforms_ = false;
};

/// Where a mesh lies at a moment, relative to `anchor`.
Placement placement_of(const Mesh& mesh, const World& world, TickTime when, Position anchor);

/// Finds at least the triangles of a placed mesh whose boxes overlap a box around the anchor.
void find_placed(const Mesh& mesh, const Placement& placement, const Bounds& box,
                 TriangleIndex::Visit visit);

} // namespace surefoot::detail
