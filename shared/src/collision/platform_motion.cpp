#include "collision/level_geometry.hpp"
#include "collision/poses.hpp"

#include <surefoot/error.hpp>
#include <surefoot/world.hpp>

#include <algorithm>

namespace surefoot {
namespace {

using detail::widened;

float dot(Rotation a, Rotation b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

Rotation mixed(Rotation a, float of_a, Rotation b, float of_b) {
    return {a.x * of_a + b.x * of_b, a.y * of_a + b.y * of_b, a.z * of_a + b.z * of_b,
            a.w * of_a + b.w * of_b};
}

/// The short way round, at a steady rate.
Rotation between(Rotation from, Rotation to, float share) {
    const float side = dot(from, to) < 0 ? -1 : 1;
    const float cos = side * dot(from, to);
    const Rotation across = mixed(to, side, from, -cos);
    const float sin = std::sqrt(dot(across, across));
    Rotation turned = from;
    if (from != to && sin > 1e-6F) {
        const SinCos part = sin_cos(atan2_degrees(sin, cos) * share);
        turned = mixed(from, part.cos, across, part.sin / sin);
    }
    return mixed(turned, 1 / std::sqrt(dot(turned, turned)), turned, 0);
}

Pose pose_at(const std::vector<Keyframe>& keyframes, double seconds) {
    const auto later =
        std::upper_bound(keyframes.begin(), keyframes.end(), seconds,
                         [](double time, const Keyframe& key) { return time < key.seconds; });
    const Keyframe& from = later == keyframes.begin() ? *later : later[-1];
    const Keyframe& to = later == keyframes.end() ? from : *later;
    const double span = static_cast<double>(to.seconds) - from.seconds;
    const double share = span > 0 ? (seconds - from.seconds) / span : 0;
    const detail::Wide start = widened(from.position);
    return {Position{} + (start + (widened(to.position) - start) * share),
            between(from.rotation, to.rotation, static_cast<float>(share))};
}

/// How far through its own keyframes one platform is.
class Playhead {
public:
    Playhead(const World& world, PlatformId id)
        : world_(world), id_(id),
          platform_(world.level().data().platforms[static_cast<std::size_t>(id)]),
          duration_(platform_.keyframes.back().seconds) {}

    [[nodiscard]] PlatformId parent() const { return platform_.parent; }

    /// Relative to its parent.
    [[nodiscard]] Pose pose(TickTime when) const {
        return pose_at(platform_.keyframes,
                       loops() ? into_lap(when) : into_run(run_at(when), when));
    }

    [[nodiscard]] bool jumps(Tick tick) const {
        const Tick before = tick - 1;
        if (loops()) {
            return lap(before) == lap(tick) ? jumps_between(into_lap(before), into_lap(tick))
                                            : jumps_between(into_lap(before), duration_) ||
                                                  jumps_between(0, into_lap(tick));
        }
        const PlatformRun* run = run_at(before);
        const double reached = into_run(run, tick);
        return jumps_between(into_run(run, before), reached) ||
               (run != run_at(tick) &&
                !detail::same_pose(pose_at(platform_.keyframes, reached), pose(tick)));
    }

private:
    [[nodiscard]] bool loops() const { return platform_.loops && duration_ > 0; }
    [[nodiscard]] double lap(TickTime when) const {
        return std::floor(when.ticks / world_.tick_rate() / duration_);
    }
    [[nodiscard]] double into_lap(TickTime when) const {
        return when.ticks / world_.tick_rate() - duration_ * lap(when);
    }

    [[nodiscard]] const PlatformRun* run_at(TickTime when) const {
        const auto runs = world_.platform_runs();
        const auto run =
            std::find_if(runs.rbegin(), runs.rend(), [&](const PlatformRun& candidate) {
                return candidate.platform == id_ && TickTime(candidate.start).ticks <= when.ticks;
            });
        return run == runs.rend() ? nullptr : &*run;
    }
    [[nodiscard]] double into_run(const PlatformRun* run, TickTime when) const {
        if (run == nullptr) {
            return 0;
        }
        const double played = (when.ticks - TickTime(run->start).ticks) / world_.tick_rate();
        return run->backwards ? duration_ - played : played;
    }

    [[nodiscard]] bool jumps_between(double one, double other) const {
        const std::vector<float>& times =
            detail::geometry_of(world_.level()).tracks()[static_cast<std::size_t>(id_)].jumps;
        const auto next = std::upper_bound(times.begin(), times.end(), std::min(one, other));
        return next != times.end() && *next <= std::max(one, other);
    }

    const World& world_;
    PlatformId id_;
    const Platform& platform_;
    double duration_;
};

Pose pose_on(const World& world, PlatformId platform, const Pose& own, TickTime when) {
    return platform == PlatformId::none
               ? own
               : detail::composed(world.platform_pose(platform, when), own);
}

} // namespace

World::World(std::shared_ptr<const Level> level, int tick_rate)
    : level_(std::move(level)), tick_rate_(tick_rate) {
    if (!level_ || tick_rate < 1) {
        throw BadInput("a world needs a level and a tick rate above 0");
    }
}

Pose World::platform_pose(PlatformId platform, TickTime when) const {
    const auto& platforms = level_->data().platforms;
    if (static_cast<std::size_t>(platform) >= platforms.size()) {
        return {};
    }
    const Playhead head(*this, platform);
    Pose pose = head.pose(when);
    for (PlatformId above = head.parent(); above != PlatformId::none;) {
        const Playhead carrier(*this, above);
        pose = detail::composed(carrier.pose(when), pose);
        above = carrier.parent();
    }
    return pose;
}

bool World::platform_jumps(PlatformId platform, Tick tick) const {
    while (static_cast<std::size_t>(platform) < level_->data().platforms.size()) {
        const Playhead head(*this, platform);
        if (head.jumps(tick)) {
            return true;
        }
        platform = head.parent();
    }
    return false;
}

Pose World::pose_of(const LevelMarker& marker, TickTime when) const {
    return pose_on(*this, marker.platform, marker.pose, when);
}

Pose World::pose_of(const LevelVolume& volume, TickTime when) const {
    return pose_on(*this, volume.platform, {detail::centre_of(volume.box), volume.rotation}, when);
}

Pose World::pose_of(const JumpPad& pad, TickTime when) const {
    return pose_on(*this, pad.platform, {detail::centre_of(pad.volume), pad.rotation}, when);
}

Vec3 World::conveyor_velocity(MaterialId material, PlatformId platform, TickTime when) const {
    const Vec3 own = level_->material(material).conveyor;
    return platform == PlatformId::none || own == Vec3{}
               ? own
               : platform_pose(platform, when).rotation(own);
}

void World::start_platform(const PlatformRun& run) {
    if (static_cast<std::size_t>(run.platform) >= level_->data().platforms.size()) {
        throw BadInput("the level has no platform " +
                       std::to_string(static_cast<unsigned>(run.platform)));
    }
    std::erase_if(runs_, [&](const PlatformRun& old) {
        return old.platform == run.platform && old.start == run.start;
    });
    const auto later = std::find_if(runs_.begin(), runs_.end(),
                                    [&](const PlatformRun& old) { return old.start > run.start; });
    runs_.insert(later, run);
}

void detail::forget_runs_before(World& world, Tick tick) {
    std::vector<PlatformRun>& runs = world.runs_;
    // A rider's step also asks where its platform was one tick earlier.
    const auto replaces = [&](const PlatformRun& run, const PlatformRun& old) {
        return run.platform == old.platform && run.start < tick;
    };
    for (auto old = runs.begin(); old != runs.end();) {
        const bool replaced = std::any_of(
            old + 1, runs.end(), [&](const PlatformRun& run) { return replaces(run, *old); });
        old = replaced ? runs.erase(old) : old + 1;
    }
}

} // namespace surefoot
