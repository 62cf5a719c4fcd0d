#include "collision/surroundings.hpp"

namespace surefoot {
namespace {

constexpr float least_margin = 0.05F;
constexpr float one_step_margin = 0.25F;
constexpr float widest_margin = 2;

} // namespace

CollisionCache::CollisionCache() : contents_(std::make_unique<Contents>(one_step_margin)) {}
CollisionCache::~CollisionCache() = default;
CollisionCache::CollisionCache(CollisionCache&& other) noexcept = default;
CollisionCache& CollisionCache::operator=(CollisionCache&& other) noexcept = default;

namespace detail {
namespace {

/// The nearest point of a coarse grid. Rounding depends on the anchor, so it must follow from the
/// body's position alone, and yet stay put for long enough that a cache pays.
Position anchor_near(Position position) {
    const auto snapped = [](double value) {
        constexpr double rounds_to_32 = 0x1.8p57;
        return (value + rounds_to_32) - rounds_to_32;
    };
    return {snapped(position.x), snapped(position.y), snapped(position.z)};
}

} // namespace

Placement placement_of(const Mesh& mesh, const World& world, TickTime when, Position anchor) {
    const Pose pose =
        mesh.platform == PlatformId::none ? Pose{} : world.platform_pose(mesh.platform, when);
    return {widened(pose.position) - widened(anchor), pose.rotation};
}

void find_placed(const Mesh& mesh, const Placement& placement, const Bounds& box,
                 TriangleIndex::Visit visit) {
    Bounds local = shifted(box, -narrowed(placement.offset));
    if (placement.rotation != Rotation{}) {
        local = turned(local, placement.rotation.inverse());
    }
    mesh.index.find_in(grown(local, search_margin), visit);
}

Surroundings::Surroundings(const World& world, Tick tick, Position near, CollisionCache* cache)
    : world_(world), geometry_(world.level().geometry()), tick_(tick), uncached_(one_step_margin),
      fixed_(cache != nullptr ? cache->contents() : uncached_) {
    const Position anchor = anchor_near(near);
    if (fixed_.level_serial != geometry_.serial() || fixed_.anchor != anchor) {
        fixed_.level_serial = geometry_.serial();
        fixed_.anchor = anchor;
        fixed_.patch.clear();
    }
}

void Surroundings::scan(Capsule capsule, Position feet, float margin, VisitContact visit) {
    const Vec3 local = feet - fixed_.anchor;
    const float reach = capsule.radius + margin;
    const Bounds box{{-reach, -margin, -reach}, {reach, capsule.height + margin, reach}};
    scan({capsule, local, shifted(box, local), reach}, visit);
}

void Surroundings::scan_below(Capsule capsule, Position feet, float depth, VisitContact visit) {
    const Vec3 local = feet - fixed_.anchor;
    const float radius = capsule.radius;
    const Bounds box{{-radius, -depth, -radius}, {radius, radius, radius}};
    scan({{radius, 2 * radius}, local, shifted(box, local), radius + depth}, visit);
}

std::optional<Contact> Surroundings::deepest(Capsule capsule, Position feet, float tolerance) {
    std::optional<Contact> found;
    scan(capsule, feet, -tolerance, [&](const Contact& contact) {
        if (!found || contact.nearer_than(*found)) {
            found = contact;
        }
    });
    return found;
}

void Surroundings::ignore(PlatformId platform) {
    ignored_ = platform;
    moving_.clear();
}

void Surroundings::scan(const Probe& probe, VisitContact visit) {
    if (!contains(fixed_.patch.covered, probe.box)) {
        gather_fixed(probe, visit);
    }
    scan(fixed_.patch, probe, visit);
    if (fixed_.platforms_near && !ignores_platforms_) {
        if (!contains(moving_.covered, probe.box)) {
            gather_moving(probe, visit);
        }
        scan(moving_, probe, visit);
    }
}

template <class AnyPatch>
void Surroundings::scan(AnyPatch& patch, const Probe& probe, VisitContact visit) {
    patch.scan(
        *fixed_.kernel, probe,
        [this](const Mesh& mesh) -> const Placement& { return placement(mesh); }, visit);
}

/// Whenever the patch fills up, scans and empties it. Returns whether everything fitted.
template <class AnyPatch>
bool Surroundings::gather(AnyPatch& patch, const Mesh& mesh, const Bounds& box, const Probe& probe,
                          VisitContact visit) {
    const Placement place = placement(mesh);
    bool fitted = true;
    find_placed(mesh, place, box, [&](std::uint32_t triangle) {
        const Bounds around = bounds_of(place.corners_of(mesh.triangles[triangle]));
        if (!overlap(around, fitted ? box : probe.box)) {
            return;
        }
        if (patch.full()) {
            scan(patch, probe, visit);
            patch.clear();
            fitted = false;
        }
        patch.add(mesh, triangle, around);
    });
    return fitted;
}

void Surroundings::gather_fixed(const Probe& probe, VisitContact visit) {
    constexpr std::size_t few_triangles = 48;
    const Bounds box = grown(probe.box, fixed_.margin);
    fixed_.patch.clear();
    if (gather(fixed_.patch, geometry_.fixed(), box, probe, visit)) {
        fixed_.patch.covered = box;
        const float change = fixed_.patch.size() < few_triangles ? 1.5F : 0.9F;
        fixed_.margin = std::clamp(fixed_.margin * change, one_step_margin, widest_margin);
    } else {
        fixed_.margin = std::max(fixed_.margin / 4, least_margin);
    }
    const Bounds in_level = grown(shifted(box, rounded(fixed_.anchor)), search_margin);
    const auto platforms = geometry_.platforms();
    fixed_.platforms_near = std::any_of(platforms.begin(), platforms.end(), [&](const Mesh& mesh) {
        return overlap(mesh.travel, in_level);
    });
}

void Surroundings::gather_moving(const Probe& probe, VisitContact visit) {
    const Bounds box = grown(probe.box, one_step_margin);
    const Bounds in_level = grown(shifted(box, rounded(fixed_.anchor)), search_margin);
    moving_.clear();
    bool fitted = true;
    for (const Mesh& mesh : geometry_.platforms()) {
        if (mesh.platform != ignored_ && overlap(mesh.travel, in_level)) {
            fitted = gather(moving_, mesh, box, probe, visit) && fitted;
        }
    }
    moving_.covered = fitted ? box : no_bounds;
}

const Placement& Surroundings::placement(const Mesh& mesh) {
    if (placed_ != &mesh) {
        placed_ = &mesh;
        placement_ = placement_of(mesh, world_, tick_, fixed_.anchor);
    }
    return placement_;
}

} // namespace detail
} // namespace surefoot
