#include "authority/rewind.hpp"

namespace surefoot::detail {
namespace {

/// The point on a capsule's axis that is nearest to a point, both relative to its feet.
Vec3 nearest_on_axis(Vec3 point, Capsule shape) {
    return {0,
            std::clamp(point.y, shape.radius, std::max(shape.radius, shape.height - shape.radius)),
            0};
}

/// How far along a line, which need not have unit speed, it first is within `radius` of the origin.
std::optional<float> entry_into_ball(Vec3 from, Vec3 along, float radius) {
    if (dot(from, from) <= radius * radius) {
        return 0.0F;
    }
    const float speed_squared = dot(along, along);
    const float closest = speed_squared > 0 ? -dot(from, along) / speed_squared : -1;
    const Vec3 miss = from + along * closest;
    const float slack = radius * radius - dot(miss, miss);
    if (closest < 0 || slack < 0) {
        return std::nullopt;
    }
    return closest - std::sqrt(slack / speed_squared);
}

/// A ray that enters the endless cylinder beyond a cap can only meet that cap's ball.
std::optional<float> entry_into_capsule(Vec3 from, Vec3 along, Capsule shape) {
    const auto side = entry_into_ball(horizontal(from), horizontal(along), shape.radius);
    if (!side) {
        return std::nullopt;
    }
    const Vec3 point = from + along * *side;
    const Vec3 centre = nearest_on_axis(point, shape);
    return centre.y == point.y ? side : entry_into_ball(from - centre, along, shape.radius);
}

/// A client may claim any moment, so keep it within what an honest one could have drawn.
Sight plausible(Sight sight, const SnapshotHistory& history, double rewind_ticks, int tick_rate) {
    const double now = TickTime(history.tick()).ticks;
    const double earliest = std::max(TickTime(history.oldest()).ticks, now - rewind_ticks);
    const auto within = [earliest](double ticks, double latest) {
        return TickTime(std::min(std::max(earliest, ticks), latest));
    };
    return {within(sight.others.ticks, now), within(sight.own.ticks, now + tick_rate)};
}

} // namespace

std::optional<ShotHit> rewound_raycast(const StepContext& context, const ViewLayout& layout,
                                       const SnapshotHistory& history, const Players& players,
                                       PlayerId shooter, Sight sight, Time max_rewind,
                                       const Ray& ray, Blob& state) {
    const int tick_rate = context.world.tick_rate();
    sight = plausible(sight, history, to_seconds(max_rewind) * tick_rate, tick_rate);
    std::optional<ShotHit> nearest;
    if (const std::optional<Hit> wall = context.world.raycast(ray, sight.own)) {
        nearest = ShotHit{*wall};
    }
    const Tick before = sight.others.floor();
    const Tick after = std::min(before + 1, history.tick());
    players.for_each([&](Slot slot) {
        const Player& player = players[slot];
        const ViewLayout::Cell* from = history.row(before, slot);
        const ViewLayout::Cell* to = history.row(after, slot);
        if (player.id == shooter || layout.player(from) != player.id ||
            layout.player(to) != player.id) {
            return;
        }
        layout.blend(from, to, sight.others.fraction(), state.data());
        const Position feet =
            drawn_on_platform(context.world, context.game.body(state.data()), sight);
        const Capsule shape =
            context.game.shape(state.data(), context.profiles.at(player.id, before));
        const auto distance = entry_into_capsule(ray.origin - feet, ray.direction, shape);
        if (distance && shape.radius > 0 &&
            *distance <= (nearest ? nearest->distance : ray.range)) {
            const Position point = ray.origin + ray.direction * *distance;
            const Vec3 normal = normalized((point - feet) - nearest_on_axis(point - feet, shape));
            nearest = ShotHit{{*distance, point, normal}, player.id};
        }
    });
    return nearest;
}

} // namespace surefoot::detail
