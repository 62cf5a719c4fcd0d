#pragma once

#include <surefoot/level.hpp>
#include <surefoot/time.hpp>

#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace surefoot {

/// An upright capsule. Its position is its lowest point, and `height` includes both caps.
struct Capsule {
    float radius = 0;
    float height = 0;
};

/// A line that starts at `origin` and runs `range` metres along the unit vector `direction`.
struct Ray {
    Position origin;
    Vec3 direction;
    float range = 1000;
};

/// Where a ray or a swept capsule first touched something.
struct Hit {
    /// How far it travelled, in metres.
    float distance = 0;
    /// Where it touched.
    Position point;
    /// A unit vector away from the surface.
    Vec3 normal;
    /// The triangle's kind.
    Surface surface = Surface::plain;
    /// The platform that the triangle belongs to, if any.
    PlatformId platform = PlatformId::none;
};

/// Where a sliding move ended, and its velocity without the parts that ran into surfaces.
struct Slide {
    Position position;
    Vec3 velocity;
    /// Whether it met anything.
    bool touched = false;
};

/// One start of a platform that does not loop. It plays its keyframes once and stays at the end.
struct PlatformRun {
    /// The platform that runs.
    PlatformId platform = PlatformId::none;
    /// The tick on which it starts.
    Tick start;
    /// From the last keyframe to the first.
    bool backwards = false;
};

class World;
class CollisionCache;

namespace detail {
struct CacheContents;
inline CacheContents& contents_of(CollisionCache& cache);
/// Drops the runs that no pose from `tick` on depends on.
void forget_runs_before(World& world, Tick tick);
} // namespace detail

/// A level, and when its platforms run. Every query gives the same bits on every CPU and
/// allocates nothing, so a step may use them.
class World {
public:
    /// A server and a client make their own. Make one to call a step yourself, as in a test.
    World(std::shared_ptr<const Level> level, int tick_rate);

    /// The level that it was made from.
    [[nodiscard]] const Level& level() const { return *level_; }
    /// Ticks a second.
    [[nodiscard]] int tick_rate() const { return tick_rate_; }

    /// Where a platform is at a moment.
    [[nodiscard]] Pose platform_pose(PlatformId platform, TickTime when) const;
    /// The first triangle on a ray.
    [[nodiscard]] std::optional<Hit> raycast(const Ray& ray, TickTime when) const;
    /// The first triangle that a capsule touches on its way from `from` to `from + motion`.
    [[nodiscard]] std::optional<Hit> sweep(Capsule capsule, Position from, Vec3 motion,
                                           Tick tick) const;
    /// Moves a capsule by `velocity` for one tick, out of anything that it is in and along
    /// anything that it meets. A step's `cache` makes it faster.
    [[nodiscard]] Slide slide(Capsule capsule, Position from, Vec3 velocity, Tick tick,
                              CollisionCache* cache = nullptr) const;

    /// Schedules a run. With a server, call its `start_platform`, which also tells the clients.
    void start_platform(const PlatformRun& run);
    /// The runs that it remembers, in order of start.
    [[nodiscard]] std::span<const PlatformRun> platform_runs() const { return runs_; }

private:
    friend void detail::forget_runs_before(World& world, Tick tick);

    std::shared_ptr<const Level> level_;
    int tick_rate_;
    std::vector<PlatformRun> runs_;
};

/// Remembers the triangles near one body between steps. It makes steps faster, never different,
/// and may be used with any body and level.
class CollisionCache {
public:
    /// An empty cache. It allocates here, and never again.
    CollisionCache();
    ~CollisionCache();
    CollisionCache(CollisionCache&& other) noexcept;
    CollisionCache& operator=(CollisionCache&& other) noexcept;

private:
    friend detail::CacheContents& detail::contents_of(CollisionCache& cache);

    std::unique_ptr<detail::CacheContents> contents_;
};

inline detail::CacheContents& detail::contents_of(CollisionCache& cache) {
    return *cache.contents_;
}

} // namespace surefoot
