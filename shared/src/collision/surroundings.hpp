#pragma once

#include "collision/cache_contents.hpp"

namespace surefoot::detail {

/// Stands for all platforms, where one could be named.
inline constexpr PlatformId every_platform{0xfffe};

/// Which parts of a level a scan meets.
struct Solids {
    bool level = true;
    PlatformId platforms = every_platform;
    PlatformId except = PlatformId::none;

    static Solids fixed() { return {true, PlatformId::none}; }
    static Solids just(PlatformId platform) { return {false, platform}; }
    static Solids all_but(PlatformId platform) { return {true, every_platform, platform}; }
    bool operator==(const Solids&) const = default;
};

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

    /// Meets the corners of every triangle whose box overlaps this one. Both are relative to
    /// `origin`.
    template <class Visit>
    void each_triangle(Position origin, const Bounds& box, const Visit& visit) {
        const Bounds anchored = shifted(box, origin - fixed_.anchor);
        if (contains(fixed_.patch.covered, anchored) && solids_.level && !fixed_.platforms_near) {
            each_triangle(fixed_.patch, origin, anchored, visit);
        } else {
            each_triangle_anywhere(origin, anchored, visit);
        }
    }
    /// Of a contact's triangle, relative to `origin`.
    Corners corners_of(const Contact& contact, Position origin);

    /// False if no platform ever comes near a capsule on its way. True does not promise one.
    [[nodiscard]] bool may_meet_platforms(Capsule capsule, Position feet, Vec3 way) const {
        if (geometry_.platforms().empty()) {
            return false;
        }
        // The square of a sum of three lengths is at most three times the sum of their squares.
        const Vec3 strayed = (feet - fixed_.anchor) - fixed_.last_needed;
        const float squares =
            dot(strayed, strayed) + dot(way, way) + 2 * capsule.height * capsule.height;
        return 3 * squares >= fixed_.platform_gap_squared &&
               (fixed_.platforms_near ||
                !contains(fixed_.patch.covered, path_box(capsule, feet, way)));
    }
    /// Meets each platform that ever comes near a capsule on its way, in the level's order, but for
    /// those that pass through. `visit` may scan.
    void each_platform_near(Capsule capsule, Position feet, Vec3 way, Callback<const Mesh&> visit);

    /// Chooses what later scans meet.
    void select(Solids solids);
    /// Leaves a platform, `every_platform` or `none` out of later scans, whatever is selected.
    void pass_through(PlatformId platform);
    [[nodiscard]] PlatformId passing() const { return passing_; }

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] Tick tick() const { return tick_; }

private:
    [[nodiscard]] Probe probe_around(Capsule capsule, Position feet, float margin) const {
        const Vec3 local = feet - fixed_.anchor;
        const float reach = capsule.radius + margin;
        const Bounds box{{-reach, -margin, -reach}, {reach, capsule.height + margin, reach}};
        return {capsule, local, shifted(box, local), reach};
    }

    [[nodiscard]] Bounds path_box(Capsule capsule, Position feet, Vec3 way) const {
        const auto [radius, height] = capsule;
        const Vec3 start = feet - fixed_.anchor;
        const Bounds path = merged({start, start}, start + way);
        return {path.min - Vec3{radius, 0, radius}, path.max + Vec3{radius, height, radius}};
    }

    /// Calls `look` with patches that together hold each selected triangle in a box once.
    template <class Look> void look_in(const Bounds& box, const Look& look);
    template <class AnyPatch, class Visit>
    void each_triangle(const AnyPatch& patch, Position origin, const Bounds& anchored,
                       const Visit& visit) {
        patch.each_in(*fixed_.kernel, anchored, [&](const Mesh& mesh, std::uint32_t id) {
            visit(corners_of(mesh, id, origin));
        });
    }
    void each_triangle_anywhere(Position origin, const Bounds& anchored,
                                Callback<const Corners&> visit);
    Corners corners_of(const Mesh& mesh, std::uint32_t id, Position origin);
    [[nodiscard]] bool passes(PlatformId platform) const {
        return passing_ == platform || passing_ == every_platform;
    }

    template <class Visit> void scan(const Probe& probe, const Visit& visit) {
        if (!contains(fixed_.patch.covered, probe.box)) {
            gather_fixed(probe.box, [&] { scan_overflow(fixed_.patch, probe, visit); });
        }
        if (solids_.level) {
            scan(fixed_.patch, probe, visit);
        }
        if (fixed_.platforms_near) {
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
    Solids solids_;
    PlatformId passing_ = PlatformId::none;
};

/// Where a mesh lies at a moment, relative to `anchor`.
Placement placement_of(const Mesh& mesh, const World& world, TickTime when, Position anchor);

/// Finds at least the triangles of a placed mesh whose boxes overlap a box around the anchor.
void find_placed(const Mesh& mesh, const Placement& placement, const Bounds& box,
                 TriangleIndex::Visit visit);

} // namespace surefoot::detail
