#pragma once

#include <surefoot/level.hpp>
#include <surefoot/time.hpp>

#include <iterator>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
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
    /// For `Level::material`.
    MaterialId material = MaterialId::none;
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

/// A body's straight way through one tick. For a body that stays put, both ends are the same.
struct BodyPath {
    /// `Capsule{}` stands for a point.
    Capsule capsule;
    /// Its feet on the tick before `tick`.
    Position from;
    /// Its feet on `tick`.
    Position to;
    /// The tick on which it arrives.
    Tick tick;
};

/// A volume that a body touched on its way through a tick.
struct VolumeTouch {
    /// One of `LevelData::volumes`.
    const LevelVolume* volume = nullptr;
    /// The share of the way at which it first touched, which is 0 if it touched from the start.
    float entered = 0;
    /// Whether it touches at the end of the way.
    bool inside = false;
    /// The box's centre in the level, and how it is turned.
    Pose pose;
    /// The heights above the feet between which the vertical line through the end of the way is
    /// in the box. So in water, `top` is the depth. Both are 0 if the line misses the box.
    float bottom = 0;
    float top = 0;
    /// Where a teleporter leads. Null for other volumes.
    const LevelMarker* destination = nullptr;
};

class World;
class CollisionCache;

/// What `World::volumes_touched` gives to a `for` loop. It finds each volume as the loop asks.
class VolumeTouches {
public:
    /// It is its own iterator.
    [[nodiscard]] VolumeTouches begin() const {
        VolumeTouches first = *this;
        return ++first;
    }
    [[nodiscard]] static std::default_sentinel_t end() { return {}; }
    VolumeTouches& operator++();
    const VolumeTouch& operator*() const { return touch_; }
    bool operator==(std::default_sentinel_t /*end*/) const { return touch_.volume == nullptr; }

private:
    friend class World;
    VolumeTouches(const World& world, const BodyPath& path) : world_(&world), path_(path) {}

    const World* world_;
    BodyPath path_;
    std::size_t next_ = 0;
    VolumeTouch touch_;
};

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
    /// Whether a platform, or one that carries it, jumps between the tick before and this one: at
    /// two keyframes with the same time, at the end of a loop that does not close, or at the start
    /// of a run from elsewhere. Such a move is no motion, and should give nobody speed.
    [[nodiscard]] bool platform_jumps(PlatformId platform, Tick tick) const;
    /// Where a marker is at a moment.
    [[nodiscard]] Pose pose_of(const LevelMarker& marker, TickTime when) const;
    /// Where the centre of a volume's box is at a moment, and how the box is turned.
    [[nodiscard]] Pose pose_of(const LevelVolume& volume, TickTime when) const;
    /// The same for a jump pad's box.
    [[nodiscard]] Pose pose_of(const JumpPad& pad, TickTime when) const;
    /// The velocity at which a surface carries a body, apart from its platform's own motion.
    [[nodiscard]] Vec3 conveyor_velocity(MaterialId material, PlatformId platform,
                                         TickTime when) const;

    /// Every volume that a body is in or has passed through, at any speed, in the level's order.
    [[nodiscard]] VolumeTouches volumes_touched(const BodyPath& path) const {
        return {*this, path};
    }
    /// Of those, the one of a kind that the body touched first.
    [[nodiscard]] std::optional<VolumeTouch> first_volume(std::string_view kind,
                                                          const BodyPath& path) const;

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
