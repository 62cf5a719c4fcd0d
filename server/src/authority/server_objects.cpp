// The server's calls about entities, events, projectiles and queries.

#include "authority/authority.hpp"

namespace surefoot {

using detail::EntitySlot;

namespace {

[[noreturn]] void throw_missing(EntityId entity) {
    throw Error("there is no entity " + std::to_string(static_cast<std::uint32_t>(entity)) +
                " of that type");
}

} // namespace

EntityId ServerCore::raw_spawn(GameTypeId type, const void* entity) {
    const EntitySlot slot = authority_->entities_.spawn(type, entity, tick());
    authority_->news_.spawned(slot);
    return authority_->entities_[slot].id;
}

void ServerCore::despawn(EntityId entity) {
    if (const std::optional<EntitySlot> slot = authority_->entities_.find(entity)) {
        authority_->despawn(*slot);
    }
}

const void* ServerCore::raw_find(GameTypeId type, EntityId entity) const {
    const detail::EntityStore& entities = authority_->entities_;
    const std::optional<EntitySlot> slot = entities.find(entity);
    return slot && entities[*slot].type == type ? entities[*slot].value.data() : nullptr;
}

const void* ServerCore::raw_get(GameTypeId type, EntityId entity) const {
    const void* value = raw_find(type, entity);
    if (value == nullptr) {
        throw_missing(entity);
    }
    return value;
}

void* ServerCore::raw_edit(GameTypeId type, EntityId entity) {
    detail::EntityStore& entities = authority_->entities_;
    const std::optional<EntitySlot> slot = entities.find(entity);
    if (!slot || entities[*slot].type != type) {
        throw_missing(entity);
    }
    return entities.edit(*slot);
}

std::span<const RawListed<EntityId>> ServerCore::raw_entities(GameTypeId type) const {
    return authority_->entities_.list(type);
}

Pose ServerCore::pose_of(EntityId entity) const {
    const detail::EntityStore& entities = authority_->entities_;
    const std::optional<EntitySlot> slot = entities.find(entity);
    if (!slot || !entities[*slot].is_placed) {
        throw_missing(entity);
    }
    return authority_->pose_of(detail::load<PlacedEntity>(entities[*slot].value.data(), 0));
}

void ServerCore::raw_emit(GameTypeId type, const void* event, const EventScope& scope) {
    const GameTypeInfo& info = game().type(type);
    if (!detail::all_finite(info.value, event) ||
        !std::isfinite(length(scope.place.value_or(Position{}) - Position{}))) {
        throw BadInput("the event '" + info.name + "' holds a number that is not finite");
    }
    authority_->emit(type, event, tick(), scope);
}

void ServerCore::share_events(EventKind kind) {
    authority_->shared_events_.set(static_cast<std::size_t>(kind));
}

void ServerCore::raw_on_impact_of(GameTypeId type,
                                  std::function<void(const void*, const Impact&)> hook) {
    if (game().type(type).kind != GameTypeInfo::Kind::projectile) {
        throw BadInput("'" + game().type(type).name + "' is no projectile");
    }
    authority_->impact_hooks_[static_cast<std::size_t>(type)] = std::move(hook);
}

std::optional<ShotHit> ServerCore::raycast(PlayerId shooter, const Sight& sight,
                                           const Ray& ray) const {
    const auto is_player = [](PlayerId player, EntityId /*entity*/) {
        return player != PlayerId::none;
    };
    const std::optional<CombatHit> hit = cast({shooter, sight, is_player}, ray);
    return hit ? std::optional(ShotHit{*hit, hit->player}) : std::nullopt;
}

std::optional<CombatHit> ServerCore::cast(const CombatQuery& query, const Ray& ray,
                                          float radius) const {
    return authority_->rewind_.cast(query, ray, radius);
}

std::span<const CombatHit> ServerCore::overlap(const CombatQuery& query, Position centre,
                                               float radius) const {
    return authority_->rewind_.overlap(query, centre, radius);
}

} // namespace surefoot
