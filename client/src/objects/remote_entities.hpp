#pragma once

#include "objects/typed_lists.hpp"
#include "predictor/prediction_loop.hpp"
#include "wire/notices.hpp"
#include "wire/row_track.hpp"

#include <map>

namespace surefoot::detail {

/// The entities that a client has heard of, and how they are drawn.
class RemoteEntities {
public:
    RemoteEntities(const JoinedGame& joined, const Reporter& report)
        : joined_(joined), report_(report), lists_(joined.game.types.size()) {}

    /// Rows are kept as they arrive, which may be before their entity's spawn. These throw
    /// `BadInput` if there are too many entities.
    void hear(const EntityDecoder& snapshot, Tick tick, Tick drawn);
    EntityId hear(const SpawnNotice& notice);
    /// These take effect at the drawn time.
    void show(EntityId id, Tick tick, PredictionLoop& loop);
    void remove(const RemovalNotice& notice, PredictionLoop& loop);
    /// Drops the rows of entities that were never shown, as when an update overtook a removal.
    void forget_unshown_before(Tick tick);

    /// What was drawn is out of date.
    void expire() { ++frame_; }
    /// Only those that move are worked out again, unless one has come or gone.
    std::span<const RawListed<EntityId>> draw(GameTypeId type, PredictionLoop& loop);

private:
    struct Record {
        GameTypeId type{};
        bool is_shown = false;
        /// Spawns that have arrived and are not shown yet.
        int spawns_waiting = 0;
        RowTrack rows;
        /// Its index in its type's list, unless that is stale or its carrier is not drawn.
        std::optional<std::size_t> listed{};
        bool is_moving = false;
        /// Where `by_slot_` points to it.
        std::optional<EntitySlot> slot{};
    };
    using Records = std::map<EntityId, Record>;
    /// The shown entities of one type, as last drawn.
    struct List {
        std::vector<RawListed<EntityId>> items;
        Blob values;
        /// Those that may look different in the next frame. It is empty while the list is stale.
        std::vector<Record*> moving;
        bool is_stale = true;
        std::uint64_t frame = 0;
    };

    Records::value_type& entry_of(EntityId id, GameTypeId type);
    Record& record_of(const EntityUpdate& update, EntityId id);
    void leave_slot(Record& record);
    List& list_of(const Record& record) { return lists_[static_cast<std::size_t>(record.type)]; }
    void add_row(Record& record, Tick tick, const ViewLayout::Cell* row);
    void set_shown(Record& record, bool is_shown);
    void rebuild(List& list, GameTypeId type, PredictionLoop& loop);
    /// False if the list must be rebuilt.
    bool redraw_moving(List& list, PredictionLoop& loop);
    [[nodiscard]] bool may_move(const Record& record, const void* drawn, TickTime when) const;
    /// Fills in all of a value. False if its carrier is not drawn.
    bool draw(const Record& record, TickTime when, PredictionLoop& loop, void* value) const;
    void report(Occurrence::Kind kind, EntityId id, const Record& record, Tick tick,
                PredictionLoop& loop);

    const JoinedGame& joined_;
    const Reporter& report_;
    Records records_;
    /// Those that have had an update, so that the next costs no more among many entities.
    std::vector<Records::value_type*> by_slot_;
    std::size_t shown_ = 0;
    /// By type.
    std::vector<List> lists_;
    std::uint64_t frame_ = 1;
};

} // namespace surefoot::detail
