#include "level/import/node_path.hpp"

#include "files/words.hpp"

#include <surefoot/error.hpp>

#include <algorithm>

namespace surefoot::detail {
namespace {

/// Turns are cut this fine, so that a child of a turning node follows its arc.
constexpr float degrees_per_keyframe = 3;

Vec3 between(Vec3 a, Vec3 b, float share) { return a + (b - a) * share; }
Rotation between(Rotation a, Rotation b, float share) { return slerp(a, b, share); }

template <class Value> Value value_at(const std::vector<TimedKey<Value>>& keys, float seconds) {
    const auto after = std::partition_point(
        keys.begin(), keys.end(), [&](const auto& key) { return key.seconds <= seconds; });
    if (after == keys.begin() || after == keys.end()) {
        return (after == keys.begin() ? keys.front() : keys.back()).value;
    }
    const auto before = after - 1;
    return between(before->value, after->value,
                   (seconds - before->seconds) / (after->seconds - before->seconds));
}

Transform placement_at(const NodePath& path, float seconds) {
    Transform placement;
    for (const SceneNode* node : path) {
        const auto& motion = node->motion;
        placement =
            placement *
            (motion ? Transform::from_parts(value_at(motion->positions, seconds),
                                            value_at(motion->rotations, seconds), motion->scale)
                    : node->placement);
    }
    return placement;
}

void add_times(const NodeMotion& motion, std::vector<float>& times) {
    times.push_back(motion.seconds);
    for (const auto& key : motion.positions) {
        times.push_back(key.seconds);
    }
    const TimedKey<Rotation>* before = &motion.rotations.front();
    for (const auto& key : motion.rotations) {
        const float turn = degrees_between(before->value, key.value);
        const int pieces = turn > 0 ? static_cast<int>(turn / degrees_per_keyframe) + 1 : 1;
        for (int piece = 0; piece < pieces; ++piece) {
            times.push_back(key.seconds - (key.seconds - before->seconds) *
                                              static_cast<float>(piece) /
                                              static_cast<float>(pieces));
        }
        before = &key;
    }
}

} // namespace

Transform starting_placement(const NodePath& path) { return placement_at(path, 0); }

std::vector<Keyframe> sample_keyframes(const NodePath& path) {
    std::vector<float> times{0};
    for (const SceneNode* node : path) {
        if (node->motion) {
            add_times(*node->motion, times);
        }
    }
    std::sort(times.begin(), times.end());
    times.erase(std::unique(times.begin(), times.end()), times.end());
    if (times.size() > max_platform_keyframes) {
        throw BadInput("the animation of " + in_quotes(path.back()->name) +
                       " is past the limit of " + std::to_string(max_platform_keyframes) +
                       " keyframes");
    }
    std::vector<Keyframe> keyframes;
    keyframes.reserve(times.size());
    for (const float seconds : times) {
        const Transform placement = placement_at(path, seconds);
        keyframes.push_back({seconds, placement.origin(), placement.rotation()});
    }
    return keyframes;
}

} // namespace surefoot::detail
