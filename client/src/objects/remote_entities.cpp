#include "objects/remote_entities.hpp"

#include <utility>

namespace surefoot::detail {

RemoteEntities::Records::value_type& RemoteEntities::entry_of(EntityId id, GameTypeId type) {
    // Those that were removed lately are still here.
    constexpr std::size_t max_held = 8 * max_entities;
    const auto [entry, is_new] = records_.try_emplace(id, Record{type});
    if (is_new) {
        entry->second.rows.restart(joined_.layouts.of(type));
    }
    if (entry->second.type != type || records_.size() > max_held) {
        throw BadInput("it changed an entity's type, or has too many");
    }
    return *entry;
}

RemoteEntities::Record& RemoteEntities::record_of(const EntityUpdate& update, EntityId id) {
    by_slot_.resize(std::max<std::size_t>(by_slot_.size(), update.slot + 1U));
    Records::value_type*& known = by_slot_[update.slot];
    if (known != nullptr && known->first == id && known->second.type == update.type) {
        return known->second;
    }
    if (known != nullptr) {
        leave_slot(known->second);
    }
    Records::value_type& entry = entry_of(id, update.type);
    leave_slot(entry.second);
    entry.second.slot = update.slot;
    known = &entry;
    return entry.second;
}

void RemoteEntities::leave_slot(Record& record) {
    if (const std::optional<EntitySlot> slot = std::exchange(record.slot, std::nullopt)) {
        by_slot_[*slot] = nullptr;
    }
}

void RemoteEntities::add_row(Record& record, Tick tick, const ViewLayout::Cell* row) {
    record.rows.add(tick, row);
    if (List& list = list_of(record);
        record.is_shown && !list.is_stale && !std::exchange(record.is_moving, true)) {
        list.moving.push_back(&record);
    }
}

void RemoteEntities::set_shown(Record& record, bool is_shown) {
    shown_ += std::size_t{is_shown} - std::size_t{std::exchange(record.is_shown, is_shown)};
    list_of(record).is_stale = true;
    list_of(record).moving.clear();
}

void RemoteEntities::hear(const EntityDecoder& snapshot, Tick tick, Tick drawn) {
    for (std::size_t index = 0; index < snapshot.updates().size(); ++index) {
        const EntityUpdate& update = snapshot.updates()[index];
        const ViewLayout::Cell* row = snapshot.row(index);
        Record& record = record_of(update, joined_.layouts.of(update.type).entity(row));
        if (update.in_motion < long_in_motion) {
            record.rows.hold_until(tick - update.in_motion);
        }
        add_row(record, tick, row);
        record.rows.forget_before(
            std::max(drawn, tick - 10 * TickCount{joined_.world.tick_rate()}));
    }
}

EntityId RemoteEntities::hear(const SpawnNotice& notice) {
    const EntityId id = joined_.layouts.of(notice.type).entity(notice.row.data());
    Record& record = entry_of(id, notice.type).second;
    add_row(record, notice.tick, notice.row.data());
    ++record.spawns_waiting;
    return id;
}

void RemoteEntities::report(Occurrence::Kind kind, EntityId id, const Record& record, Tick tick,
                            PredictionLoop& loop) {
    const GameTypeInfo& type = joined_.game.type(record.type);
    ValueRoom value;
    Occurrence occurrence{.kind = kind, .tick = tick, .entity = id};
    if (draw(record, tick, loop, &value) && type.kind == GameTypeInfo::Kind::placed_entity) {
        occurrence.place = load<PlacedEntity>(&value, 0).position;
    }
    report_(record.type, &value, occurrence);
}

void RemoteEntities::show(EntityId id, Tick tick, PredictionLoop& loop) {
    Record& record = records_.at(id);
    --record.spawns_waiting;
    set_shown(record, true);
    report(Occurrence::Kind::spawned, id, record, tick, loop);
}

void RemoteEntities::remove(const RemovalNotice& notice, PredictionLoop& loop) {
    const auto found = records_.find(notice.entity);
    if (found == records_.end() || !found->second.is_shown) {
        return;
    }
    Record& record = found->second;
    set_shown(record, false);
    report(Occurrence::Kind::removed, notice.entity, record, notice.tick, loop);
    // It may be on its way back into view.
    if (record.spawns_waiting == 0 && record.rows.newest() <= notice.tick) {
        leave_slot(record);
        records_.erase(found);
    }
}

void RemoteEntities::forget_unshown_before(Tick tick) {
    for (auto entry = records_.begin(); entry != records_.end() && shown_ < records_.size();) {
        Record& record = entry->second;
        if (!record.is_shown && record.spawns_waiting == 0 &&
            (record.rows.empty() || record.rows.newest() < tick)) {
            leave_slot(record);
            entry = records_.erase(entry);
        } else {
            ++entry;
        }
    }
}

bool RemoteEntities::draw(const Record& record, TickTime when, PredictionLoop& loop,
                          void* value) const {
    const GameTypeInfo& type = joined_.game.type(record.type);
    std::memcpy(value, type.value.defaults.data(), type.value.defaults.size());
    record.rows.blend(when, value);
    if (type.kind != GameTypeInfo::Kind::placed_entity) {
        return true;
    }
    auto& entity = *static_cast<PlacedEntity*>(value);
    const std::optional<Position> carrier =
        entity.carrier == PlayerId::none ? Position{} : loop.drawn_feet(entity.carrier);
    resolve_pose(entity, joined_.world, loop.clock().sight().own, carrier.value_or(Position{}));
    return carrier.has_value();
}

bool RemoteEntities::may_move(const Record& record, const void* drawn, TickTime when) const {
    if (when.floor() < record.rows.newest()) {
        return true;
    }
    if (!joined_.layouts.of(record.type).has_place()) {
        return false;
    }
    const auto& entity = *static_cast<const PlacedEntity*>(drawn);
    return entity.carrier != PlayerId::none || entity.platform != PlatformId::none;
}

void RemoteEntities::rebuild(List& list, GameTypeId type, PredictionLoop& loop) {
    const std::size_t size = joined_.game.type(type).value.defaults.size();
    const TickTime when = loop.clock().sight().others;
    list.items.clear();
    list.values.clear();
    list.moving.clear();
    for (auto& [id, record] : records_) {
        if (record.type != type || !record.is_shown) {
            continue;
        }
        ValueRoom value;
        record.listed.reset();
        if (draw(record, when, loop, &value)) {
            record.listed = list.items.size();
            list.items.push_back({id});
            list.values.insert(list.values.end(), value.bytes.data(), value.bytes.data() + size);
        }
        record.is_moving = may_move(record, &value, when);
        if (record.is_moving) {
            list.moving.push_back(&record);
        }
    }
    for (std::size_t index = 0; index < list.items.size(); ++index) {
        list.items[index].value = &list.values[index * size];
    }
    list.is_stale = false;
}

bool RemoteEntities::redraw_moving(List& list, PredictionLoop& loop) {
    const TickTime when = loop.clock().sight().others;
    for (Record* record : list.moving) {
        const std::size_t size = joined_.game.type(record->type).value.defaults.size();
        ValueRoom value;
        if (draw(*record, when, loop, &value) != record->listed.has_value()) {
            return false;
        }
        if (record->listed) {
            std::memcpy(&list.values[*record->listed * size], &value, size);
        }
        record->is_moving = may_move(*record, &value, when);
    }
    std::erase_if(list.moving, [](const Record* record) { return !record->is_moving; });
    return true;
}

std::span<const RawListed<EntityId>> RemoteEntities::draw(GameTypeId type, PredictionLoop& loop) {
    (void)joined_.game.type(type); // it throws for a type that the game lacks
    List& list = lists_[static_cast<std::size_t>(type)];
    const bool is_new_frame = std::exchange(list.frame, frame_) != frame_;
    if (list.is_stale || (is_new_frame && !redraw_moving(list, loop))) {
        rebuild(list, type, loop);
    }
    return list.items;
}

} // namespace surefoot::detail
