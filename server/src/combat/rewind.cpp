#include "combat/rewind.hpp"

#include <tuple>

namespace surefoot::detail {

Rewind::Rewind(const StepContext& context, const SnapshotHistory& history, const Players& players,
               const EntityStore& entities, Time max_rewind)
    : context_(context), history_(history), players_(players), entities_(entities),
      max_rewind_ticks_(to_seconds(max_rewind) * context.world.tick_rate()),
      state_(context.game.state.defaults) {}

Sight Rewind::plausible(const std::optional<Sight>& claimed) const {
    const Sight sight = claimed.value_or(Sight{history_.tick(), history_.tick()});
    const double now = TickTime(history_.tick()).ticks;
    const double earliest = std::max(TickTime(history_.oldest()).ticks, now - max_rewind_ticks_);
    const auto within = [earliest](double ticks, double latest) {
        return TickTime(std::min(std::max(earliest, ticks), latest));
    };
    return {within(sight.others.ticks, now),
            within(sight.own.ticks, now + context_.world.tick_rate())};
}

std::optional<Position> Rewind::draw_player(Slot slot, const Sight& sight) {
    const ViewLayout& layout = history_.layout();
    const Tick before = sight.others.floor();
    const ViewLayout::Cell* from = history_.row(before, slot);
    const ViewLayout::Cell* to = history_.row(std::min(before + 1, history_.tick()), slot);
    if (layout.player(from) != players_[slot].id || layout.player(to) != players_[slot].id) {
        return std::nullopt;
    }
    layout.blend(from, to, sight.others.fraction(), state_.data());
    return drawn_on_platform(context_.world, context_.game.body(state_.data()), sight);
}

template <class Visit>
void Rewind::for_each_target(const CombatQuery& query, const Sight& sight, Visit visit) {
    if (blind_ != PlayerId::none && query.shooter == blind_) {
        return;
    }
    const GameInfo& game = context_.game;
    players_.for_each([&](Slot slot) {
        const PlayerId id = players_[slot].id;
        if (id == query.shooter || players_[slot].is_spectator || !players_[slot].joined ||
            (query.filter && !query.filter(id, EntityId::none))) {
            return;
        }
        if (const std::optional<Position> feet = draw_player(slot, sight)) {
            hit_boxes_of(game, state_.data(), context_.profiles.at(id, sight.others.floor()),
                         boxes_);
            visit(Target{id, EntityId::none, {*feet, {}}});
        }
    });
    for (const EntitySlot slot : entities_.hittable()) {
        const EntityStore::Record& record = entities_[slot];
        if (record.rows.empty() || (query.filter && !query.filter(PlayerId::none, record.id))) {
            continue;
        }
        ValueRoom value;
        std::memcpy(&value, record.value.data(), record.value.size());
        record.rows.blend(sight.others, &value);
        auto& entity = *reinterpret_cast<PlacedEntity*>(&value);
        std::optional<Position> carrier = Position{};
        if (entity.carrier != PlayerId::none) {
            const std::optional<Slot> of_carrier = players_.find(entity.carrier);
            carrier = of_carrier && entity.carrier != query.shooter
                          ? draw_player(*of_carrier, sight)
                          : std::nullopt;
        }
        if (carrier) {
            resolve_pose(entity, context_.world, sight.own, *carrier);
            boxes_.clear();
            game.type(record.type).hit_boxes(&value, boxes_);
            visit(Target{PlayerId::none, record.id, {entity.position, entity.rotation}});
        }
    }
}

std::optional<CombatHit> Rewind::cast(const CombatQuery& query, const Ray& ray, float radius) {
    const Sight sight = plausible(query.sight);
    std::optional<CombatHit> nearest;
    if (query.level_blocks) {
        const std::optional<Hit> wall =
            radius > 0 ? context_.world.sweep({radius, 2 * radius}, ray.origin - Vec3{0, radius, 0},
                                              ray.direction * ray.range,
                                              TickTime(sight.own.ticks + 0.5).floor())
                       : context_.world.raycast(ray, sight.own);
        nearest = wall ? std::optional(CombatHit{*wall}) : std::nullopt;
    }
    for_each_target(query, sight, [&](const Target& target) {
        const Ray rest{ray.origin, ray.direction, nearest ? nearest->distance : ray.range};
        if (const std::optional<BoxHit> hit = cast_at(boxes_.all(), target.pose, rest, radius)) {
            nearest = CombatHit{*hit, target.player, target.entity, hit->part};
        }
    });
    return nearest;
}

bool Rewind::is_in_the_open(Position from, Position to, TickTime when) const {
    // What touches the level at either end is not behind it.
    constexpr float margin = 0.01F;
    const Ray ray = ray_between(from, to);
    return ray.range <= 2 * margin ||
           !context_.world.raycast(
               {from + ray.direction * margin, ray.direction, ray.range - 2 * margin}, when);
}

std::span<const CombatHit> Rewind::overlap(const CombatQuery& query, Position centre,
                                           float radius) {
    const Sight sight = plausible(query.sight);
    overlaps_.clear();
    for_each_target(query, sight, [&](const Target& target) {
        std::optional<BoxHit> nearest;
        for (const HitBox& box : boxes_.all()) {
            const BoxHit hit = nearest_on(box, target.pose, centre);
            if (hit.distance <= radius && (!nearest || hit.distance < nearest->distance) &&
                (!query.level_blocks || is_in_the_open(centre, hit.point, sight.own) ||
                 is_in_the_open(centre, target.pose.to_world(box.centre), sight.own))) {
                nearest = hit;
            }
        }
        if (nearest) {
            overlaps_.push_back({*nearest, target.player, target.entity, nearest->part});
        }
    });
    std::ranges::sort(overlaps_, {}, [](const CombatHit& hit) {
        return std::tuple(hit.distance, hit.player, hit.entity);
    });
    return overlaps_;
}

} // namespace surefoot::detail
