#include "level/import/node_motion.hpp"

#include "collision/poses.hpp"
#include "files/words.hpp"

#include <algorithm>
#include <bit>

namespace surefoot::detail {
namespace {

/// Turns are cut this fine, so that a child of a turning node follows its arc.
constexpr float degrees_per_keyframe = 3;

using Value = std::array<float, 4>;

Rotation rotation_from(const Value& value) { return std::bit_cast<Rotation>(value); }

/// Where a curve jumps, its value on arriving differs from that on leaving.
enum class Side : std::uint8_t { arriving, leaving };

Value value_at(const Curve& curve, float seconds, Side side, bool is_rotation) {
    const auto& [interpolation, times, values] = curve;
    const bool cubic = interpolation == Interpolation::cubic;
    const auto key = [&](std::size_t index) { return curve.values[cubic ? 3 * index + 1 : index]; };
    const std::size_t next =
        std::ranges::partition_point(
            times,
            [&](float time) { return side == Side::leaving ? time <= seconds : time < seconds; }) -
        times.begin();
    if (next == 0 || next == times.size() || interpolation == Interpolation::step) {
        return key(std::max<std::size_t>(next, 1) - 1);
    }
    if (times[next] == seconds) {
        return key(next);
    }
    const float span = times[next] - times[next - 1];
    const float t = (seconds - times[next - 1]) / span;
    Value value = key(next - 1);
    if (is_rotation && !cubic) {
        return std::bit_cast<Value>(slerp(rotation_from(value), rotation_from(key(next)), t));
    }
    for (std::size_t part = 0; part < value.size(); ++part) {
        const float change = key(next)[part] - value[part];
        value[part] +=
            cubic ? t * t * (3 - 2 * t) * change +
                        span * t * (1 - t) *
                            ((1 - t) * values[3 * next - 1][part] - t * values[3 * next][part])
                  : change * t;
    }
    return value;
}

Transform placement_at(const SceneNode& node, float seconds, Side side) {
    if (!node.motion) {
        return node.placement;
    }
    const Value at = value_at(node.motion->position, seconds, side, false);
    return Transform::from_parts(
        {at[0], at[1], at[2]}, rotation_from(value_at(node.motion->rotation, seconds, side, true)),
        node.motion->scale);
}

void add_times(const NodeMotion& motion, std::vector<float>& times) {
    const auto& [interpolation, turn_times, turns] = motion.rotation;
    times.push_back(motion.seconds);
    times.insert(times.end(), motion.position.times.begin(), motion.position.times.end());
    times.insert(times.end(), turn_times.begin(), turn_times.end());
    for (std::size_t i = 1; interpolation == Interpolation::linear && i < turns.size(); ++i) {
        const float turn = degrees_between(rotation_from(turns[i - 1]), rotation_from(turns[i]));
        const int pieces = turn > 0 ? static_cast<int>(turn / degrees_per_keyframe) + 1 : 1;
        for (int piece = 1; piece < pieces && turn_times.size() <= max_platform_keyframes;
             ++piece) {
            times.push_back(turn_times[i] - (turn_times[i] - turn_times[i - 1]) *
                                                static_cast<float>(piece) /
                                                static_cast<float>(pieces));
        }
    }
}

class Sampler {
public:
    Sampler(const Transform& base, const NodePath& path) : base_(base), path_(path) {
        for (const SceneNode* node : path) {
            if (const auto& motion = node->motion) {
                add_times(*motion, times_);
                curves_ = curves_ || motion->position.interpolation == Interpolation::cubic ||
                          motion->rotation.interpolation == Interpolation::cubic;
            }
        }
        std::sort(times_.begin(), times_.end());
        times_.erase(std::unique(times_.begin(), times_.end()), times_.end());
    }

    /// A long curve that does not fit is followed less closely.
    std::vector<Keyframe> sample() {
        for (int tries = curves_ ? 6 : 1; tries > 0; --tries, tolerance_ *= 4) {
            keyframes_ = {key_at(0, Side::leaving)};
            for (std::size_t i = 1; i < times_.size() && fits(); ++i) {
                const Keyframe arriving = key_at(times_[i], Side::arriving);
                const Keyframe leaving = key_at(times_[i], Side::leaving);
                const bool jumps = !same_pose(pose_of(arriving), pose_of(leaving));
                follow_to(jumps ? arriving : leaving);
                if (jumps) {
                    keyframes_.push_back(leaving);
                }
            }
            if (fits()) {
                return std::move(keyframes_);
            }
        }
        throw BadInput("the animation of " + in_quotes(path_.back()->label.name) +
                       " is past the limit of " + std::to_string(max_platform_keyframes) +
                       " keyframes");
    }

private:
    [[nodiscard]] bool fits() const { return keyframes_.size() <= max_platform_keyframes; }

    [[nodiscard]] Keyframe key_at(float seconds, Side side) const {
        Transform placement = base_;
        for (const SceneNode* node : path_) {
            placement = placement * placement_at(*node, seconds, side);
        }
        return {seconds, placement.origin(), placement.rotation()};
    }

    /// Halves the way to a keyframe until a straight line will do.
    void follow_to(const Keyframe& to) {
        constexpr float shortest_span = 1.0F / 240;
        const Keyframe from = keyframes_.back();
        const float middle = (from.seconds + to.seconds) / 2;
        if (curves_ && fits() &&
            std::min(middle - from.seconds, to.seconds - middle) > shortest_span &&
            (strays(from, to, 0.25F) || strays(from, to, 0.5F) || strays(from, to, 0.75F))) {
            follow_to(key_at(middle, Side::leaving));
            follow_to(to);
        } else {
            keyframes_.push_back(to);
        }
    }

    [[nodiscard]] bool strays(const Keyframe& from, const Keyframe& to, float share) const {
        constexpr float rounding = 2e-7F;
        constexpr float lever = 5; // a turn counts by how far it moves a point this far out
        const Keyframe real =
            key_at(from.seconds + (to.seconds - from.seconds) * share, Side::leaving);
        const Vec3 off = from.position + (to.position - from.position) * share - real.position;
        const Rotation turn =
            composed(real.rotation.inverse(), slerp(from.rotation, to.rotation, share));
        return length(off) > tolerance_ + rounding * length(real.position) ||
               2 * lever * length({turn.x, turn.y, turn.z}) > tolerance_;
    }

    const Transform& base_;
    const NodePath& path_;
    std::vector<float> times_{0};
    bool curves_ = false;
    float tolerance_ = 2.5e-4F;
    std::vector<Keyframe> keyframes_;
};

} // namespace

Transform starting_placement(const SceneNode& node) { return placement_at(node, 0, Side::leaving); }

std::vector<Keyframe> sample_keyframes(const Transform& base, const NodePath& path) {
    return Sampler(base, path).sample();
}

} // namespace surefoot::detail
