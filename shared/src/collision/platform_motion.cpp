#include "collision/wide.hpp"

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
    const Platform& moving = platforms[static_cast<std::size_t>(platform)];
    const double duration = moving.keyframes.back().seconds;
    if (moving.loops && duration > 0) {
        const double seconds = when.ticks / tick_rate_;
        return pose_at(moving.keyframes, seconds - duration * std::floor(seconds / duration));
    }
    const auto run = std::find_if(runs_.rbegin(), runs_.rend(), [&](const PlatformRun& candidate) {
        return candidate.platform == platform && TickTime(candidate.start).ticks <= when.ticks;
    });
    if (run == runs_.rend()) {
        return pose_at(moving.keyframes, 0);
    }
    const double played = (when.ticks - TickTime(run->start).ticks) / tick_rate_;
    return pose_at(moving.keyframes, run->backwards ? duration - played : played);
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
