#include "objects/entity_store.hpp"

#include <cassert>
#include <utility>

namespace surefoot::detail {

EntityStore::EntityStore(const GameInfo& game, const GameLayouts& layouts, TickCount history_ticks)
    : game_(game), layouts_(layouts), history_ticks_(history_ticks), lists_(game.types.size()) {}

EntitySlot EntityStore::take_slot(Tick now) {
    if (!free_.empty() && now - free_.front().second > history_ticks_) {
        const EntitySlot slot = free_.front().first;
        free_.pop_front();
        return slot;
    }
    if (records_.size() == max_entities ||
        ids_given_ == static_cast<std::uint32_t>(EntityId::none)) {
        throw Error("there are " + std::to_string(max_entities) +
                    " entities already, counting those removed in the last two seconds");
    }
    records_.emplace_back();
    return static_cast<EntitySlot>(records_.size() - 1);
}

EntitySlot EntityStore::spawn(GameTypeId type, const void* value, Tick now) {
    const GameTypeInfo& info = game_.type(type);
    if (!info.is_entity() || !all_finite(info.value, value)) {
        throw BadInput("'" + info.name + "' is no entity, or holds a number that is not finite");
    }
    const EntitySlot slot = take_slot(now);
    Record& record = records_[slot];
    const auto* bytes = static_cast<const std::byte*>(value);
    record.id = EntityId{ids_given_++};
    record.type = type;
    record.is_alive = true;
    record.is_placed = info.kind == GameTypeInfo::Kind::placed_entity;
    record.value.assign(bytes, bytes + info.value.defaults.size());
    record.rows.restart(layouts_.of(type));
    record.committed = {};
    by_id_[record.id] = slot;
    lists_[static_cast<std::size_t>(type)].is_stale = true;
    if (info.hit_boxes) {
        hittable_.push_back(slot);
    }
    edit(slot);
    return slot;
}

void* EntityStore::edit(EntitySlot slot) {
    if (!std::exchange(records_[slot].is_edited, true)) {
        edited_.push_back(slot);
    }
    return records_[slot].value.data();
}

void EntityStore::remove(EntitySlot slot, Tick now) {
    Record& record = records_[slot];
    assert(record.is_alive);
    record.is_alive = false;
    by_id_.erase(record.id);
    lists_[static_cast<std::size_t>(record.type)].is_stale = true;
    if (record.is_carried()) {
        std::erase(carried_, slot);
    }
    if (game_.type(record.type).hit_boxes) {
        std::erase(hittable_, slot);
    }
    free_.emplace_back(slot, now);
}

void EntityStore::commit_base(EntitySlot slot, Record& record) {
    if (!record.is_placed) {
        static_cast<Entity&>(record.committed) = load<Entity>(record.value.data(), 0);
        return;
    }
    auto& now = *reinterpret_cast<PlacedEntity*>(record.value.data());
    const PlacedEntity& before = record.committed;
    if (!record.rows.empty() && now.teleports == before.teleports &&
        (now.carrier != before.carrier || now.platform != before.platform)) {
        ++now.teleports;
    }
    // Of a rotation's two quaternions, the one that blends the short way from the last.
    const Rotation a = now.rotation;
    const Rotation b = before.rotation;
    if (a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w < 0) {
        now.rotation = {-a.x, -a.y, -a.z, -a.w};
    }
    const bool was_carried = record.is_carried();
    record.committed = now;
    if (record.is_alive && record.is_carried() && !was_carried) {
        carried_.push_back(slot);
    } else if (was_carried && !record.is_carried()) {
        std::erase(carried_, slot);
    }
}

std::span<const EntitySlot> EntityStore::commit(Tick tick) {
    std::swap(committed_, edited_);
    edited_.clear();
    changed_.clear();
    for (const EntitySlot slot : committed_) {
        Record& record = records_[slot];
        const ViewLayout& layout = layouts_.of(record.type);
        record.is_edited = false;
        commit_base(slot, record);
        ViewLayout::Row row;
        layout.quantize(record.value.data(), row.data());
        layout.set_id(row.data(), record.id);
        if (record.rows.empty()) {
            record.rested = tick;
        } else if (std::equal(row.data(), row.data() + layout.width(), record.rows.at(tick))) {
            continue;
        } else {
            changed_.push_back(slot);
            if (record.rows.newest() < tick - 1) {
                record.rested = tick - 1;
                record.rows.hold_until(tick - 1);
            }
        }
        record.rows.add(tick, row.data());
        record.rows.forget_before(tick - history_ticks_);
    }
    return changed_;
}

std::optional<EntitySlot> EntityStore::find(EntityId id) const {
    const auto found = by_id_.find(id);
    return found == by_id_.end() ? std::nullopt : std::optional(found->second);
}

std::span<const RawListed<EntityId>> EntityStore::list(GameTypeId type) {
    if (!game_.type(type).is_entity()) {
        throw BadInput("'" + game_.type(type).name + "' is no entity");
    }
    List& of_type = lists_[static_cast<std::size_t>(type)];
    if (std::exchange(of_type.is_stale, false)) {
        of_type.items.clear();
        for (const Record& record : records_) {
            if (record.is_alive && record.type == type) {
                of_type.items.push_back({record.id, record.value.data()});
            }
        }
        std::ranges::sort(of_type.items, {}, &RawListed<EntityId>::key);
    }
    return of_type.items;
}

} // namespace surefoot::detail
