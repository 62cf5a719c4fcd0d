#include "authority/authority.hpp"

namespace surefoot::detail {

void Authority::share(const Confirmation& confirmation) {
    const ConfirmedTick& tick = confirmation.tick;
    for (const Event& event : tick.events) {
        if (shared_events_[static_cast<std::size_t>(event.kind)]) {
            emit(std::nullopt, &event, tick.tick,
                 {context_.game.body(confirmation.state).position, tick.player});
        }
    }
    for (const ProjectileSlot& slot : projectile_slots_) {
        if (tick.from_allowance || !slot.launched_on(tick.tick, confirmation.state)) {
            continue;
        }
        bool may = !server_.may_launch;
        hooks_.run([&] { may = may || server_.may_launch(tick.player); });
        if (may) {
            const Flights::Flight& flight = flights_.launch(confirmation, slot);
            record_flight(flight);
            // Its shooter has predicted it.
            news_.add({slot.in(confirmation.state).position}, tick.player, [&](Blob& out) {
                encode_launch(out, context_.game, flight.id, flight.type, flight.value.data());
            });
        }
    }
}

void Authority::emit(std::optional<GameTypeId> type, const void* value, Tick tick,
                     const EventScope& scope) {
    // A step's event may hold any number, and a notice only finite ones.
    if (type || all_finite(value_info<Event>(), value)) {
        const Occurrence occurrence{Occurrence::Kind::event, tick, scope.player, scope.place};
        if (Recorder* recorder = recording_.recorder()) {
            recorder->event(type, value, occurrence);
        }
        news_.add(scope, scope.player,
                  [&](Blob& out) { encode_event(out, context_.game, type, occurrence, value); });
    }
}

void Authority::flown(const Flights::Flight& flight, const std::optional<Impact>& impact) {
    record_flight(flight);
    if (!impact) {
        return;
    }
    if (impact->hit &&
        (impact->hit->player != PlayerId::none || impact->hit->entity != EntityId::none)) {
        const ImpactNotice notice{flight.id, flight.tick,
                                  load<Projectile>(flight.value.data(), 0).position};
        news_.add({}, PlayerId::none, [&](Blob& out) { encode_impact(out, notice); });
        // As a hook, so that a shooter with too many commands waiting cannot unwind the tick.
        hooks_.run([&] {
            order(flight.id.shooter,
                  {.kind = Command::Kind::end_projectile,
                   .field = flight.id.field,
                   .bits = static_cast<std::uint16_t>(flight.id.tick.number)},
                  OrderTiming::acknowledged);
        });
    }
    hooks_.call(impact_hooks_[static_cast<std::size_t>(flight.type)],
                static_cast<const void*>(flight.value.data()), *impact);
}

void Authority::record_flight(const Flights::Flight& flight) {
    if (Recorder* recorder = recording_.recorder()) {
        recorder->projectile(flight.tick, flight.serial, flight.id.shooter, flight.type,
                             flight.value.data());
    }
}

void Authority::record_entity(EntitySlot slot) {
    Recorder* recorder = recording_.recorder();
    if (const EntityStore::Record& entity = entities_[slot];
        recorder != nullptr && entity.is_alive) {
        recorder->entity(tick_, entity.id, entity.type, entity.value.data());
    }
}

void Authority::despawn(EntitySlot slot) {
    if (Recorder* recorder = recording_.recorder()) {
        recorder->entity_removed(tick_, entities_[slot].id);
    }
    entities_.remove(slot, tick_);
    news_.removed(slot);
}

Pose Authority::pose_of(PlacedEntity entity) const {
    const std::optional<Slot> slot = players_.find(entity.carrier);
    const Timeline* carrier = slot ? players_.timelines.find(*slot) : nullptr;
    resolve_pose(entity, context_.world, tick_,
                 carrier != nullptr ? context_.game.body(carrier->state()).position : Position{});
    return {entity.position, entity.rotation};
}

void Authority::drop_what_is_carried_by(PlayerId player) {
    for (std::size_t index = 0; index < entities_.slots(); ++index) {
        const auto slot = static_cast<EntitySlot>(index);
        const EntityStore::Record& record = entities_[slot];
        if (record.is_alive && record.is_placed &&
            load<PlacedEntity>(record.value.data(), 0).carrier == player) {
            auto& entity = *static_cast<PlacedEntity*>(entities_.edit(slot));
            entity.put_at(pose_of(entity).position);
        }
    }
}

} // namespace surefoot::detail
