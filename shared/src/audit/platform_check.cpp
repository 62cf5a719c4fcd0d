#include "audit/platform_check.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

/// A platform that is faster counts as jumping.
constexpr float jumping_speed = 100;

/// Whether lines in three skew directions each leave a closed surface once more than they enter.
bool is_within(Inspector& inspector, Position point) {
    const auto leaves = [&](Vec3 way) {
        constexpr float range = 2 * max_level_extent;
        bool odd = false;
        for (auto hit = inspector.first_crossing(point, point + way * range); hit;
             hit = inspector.first_crossing(hit->point + way * 1e-4F, point + way * range)) {
            odd = !odd;
        }
        return odd;
    };
    return leaves({0.3F, 0.9F, 0.1F}) && leaves({-0.8F, -0.2F, 0.5F}) &&
           leaves({0.4F, -0.1F, -0.9F});
}

} // namespace

PlatformCheck::PlatformCheck(const World& world, const CharacterProfile& profile)
    : world_(world), profile_(profile) {
    for (const Platform& platform : world.level().data().platforms) {
        inspectors_.emplace_back(platform.triangles);
    }
}

PlatformCheck::Findings PlatformCheck::inspect(const CharacterState& before,
                                               const CharacterState& after, Tick tick) {
    const auto [radius, height] = Character::shape(after, profile_);
    const float middle = std::min(height, Character::shape(before, profile_).height) / 2;
    Findings found;
    for (std::size_t index = 0; index < inspectors_.size(); ++index) {
        const auto id = static_cast<PlatformId>(index);
        const auto passes = [&](const CharacterState& state) {
            // Several crushers at once are named by a number that no platform has.
            return state.crushed_by == id ||
                   (state.crushed_by != PlatformId::none &&
                    static_cast<std::size_t>(state.crushed_by) >= inspectors_.size());
        };
        const Pose old_pose = world_.platform_pose(id, tick - 1);
        const Pose pose = world_.platform_pose(id, tick);
        const auto local = [](const Pose& frame, Position feet, float above) {
            return Position{} + frame.to_local(feet + Vec3{0, above, 0});
        };
        Inspector& inspector = inspectors_[index];
        const Position from = local(old_pose, before.position, middle);
        const Position to = local(pose, after.position, middle);
        const float way = length(from - local(pose, before.position, middle));
        const float speed = way * static_cast<float>(world_.tick_rate());
        const auto touches = inspector.touches(local(pose, after.position, radius),
                                               local(pose, after.position, height - radius), radius,
                                               radius + length(to - from));
        found.near = found.near || !touches.empty();
        if (passes(after) || after.teleports != before.teleports || speed > jumping_speed ||
            world_.platform_jumps(id, tick)) {
            continue;
        }
        found.depth = std::max(found.depth, deepest_of(touches));
        if (passes(before)) {
            found.sealed = found.sealed || is_within(inspector, to);
        } else {
            found.crossed = found.crossed ||
                            (inspector.crosses(from, to) && !inspector.has_way_round(from, to));
        }
    }
    return found;
}

} // namespace surefoot::detail
