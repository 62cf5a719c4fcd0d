#pragma once

#include "wire/row_track.hpp"
#include "wire/snapshot.hpp"

#include <deque>
#include <unordered_map>

namespace surefoot::detail {

/// A server's entities. One that is not edited costs no work.
class EntityStore {
public:
    struct Record {
        EntityId id = EntityId::none;
        GameTypeId type{};
        bool is_alive = false;
        bool is_placed = false;
        bool is_edited = false;
        Blob value;
        /// As clients were shown it, for as long as baselines and rewinds go back.
        RowTrack rows;
        /// The last tick on which it was as on the tick before.
        Tick rested;
        /// Its base as of the last commit. One without a place has only the `Entity` of it.
        PlacedEntity committed;

        [[nodiscard]] bool is_carried() const {
            return committed.carrier != PlayerId::none || committed.platform != PlatformId::none;
        }
    };

    EntityStore(const GameInfo& game, const GameLayouts& layouts, TickCount history_ticks);

    /// Throws `BadInput` for a value that is no entity or not finite, and `Error` if it is full.
    EntitySlot spawn(GameTypeId type, const void* value, Tick now);
    void* edit(EntitySlot slot);
    /// Its slot keeps its last rows for a while.
    void remove(EntitySlot slot, Tick now);

    /// Quantizes those that were edited, and returns those whose rows have changed.
    std::span<const EntitySlot> commit(Tick tick);
    /// Those that the last commit found edited, whether or not clients can tell.
    [[nodiscard]] std::span<const EntitySlot> committed() const { return committed_; }

    [[nodiscard]] std::optional<EntitySlot> find(EntityId id) const;
    [[nodiscard]] const Record& operator[](EntitySlot slot) const { return records_[slot]; }
    /// One more than the highest slot that was ever used.
    [[nodiscard]] std::size_t slots() const { return records_.size(); }
    /// The living ones of a type, oldest first.
    [[nodiscard]] std::span<const RawListed<EntityId>> list(GameTypeId type);
    /// The living ones that a player or a platform carries, and those that can be hit.
    [[nodiscard]] std::span<const EntitySlot> carried() const { return carried_; }
    [[nodiscard]] std::span<const EntitySlot> hittable() const { return hittable_; }
    [[nodiscard]] const GameLayouts& layouts() const { return layouts_; }

private:
    struct List {
        std::vector<RawListed<EntityId>> items;
        bool is_stale = false;
    };

    EntitySlot take_slot(Tick now);
    void commit_base(EntitySlot slot, Record& record);

    const GameInfo& game_;
    const GameLayouts& layouts_;
    TickCount history_ticks_;
    /// They never move, so a game may hold on to one while it spawns another.
    std::deque<Record> records_;
    /// With the tick of removal, oldest first.
    std::deque<std::pair<EntitySlot, Tick>> free_;
    std::unordered_map<EntityId, EntitySlot> by_id_;
    std::vector<List> lists_;
    std::vector<EntitySlot> edited_;
    std::vector<EntitySlot> committed_;
    std::vector<EntitySlot> changed_;
    std::vector<EntitySlot> carried_;
    std::vector<EntitySlot> hittable_;
    std::uint32_t ids_given_ = 0;
};

} // namespace surefoot::detail
