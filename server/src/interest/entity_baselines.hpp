#pragma once

#include "wire/snapshot_writer.hpp"

namespace surefoot::detail {

/// The rows of entities that one client was sent, and has acknowledged. Only an entity that has
/// changed since the client learnt of it takes any room.
class EntityBaselines {
public:
    /// Looks at the updates that the client should have by now. Calls `missed(slot)` for each
    /// entity whose newest row has been lost.
    template <class Missed> void hear(const SnapshotWriter& snapshot, Missed missed) {
        for (; heard_ < in_flight_.size(); ++heard_) {
            const Update& update = in_flight_[heard_];
            if (!snapshot.has_news_of(update.sequence) &&
                snapshot.sequence() - update.sequence <= max_baseline_age) {
                break;
            }
            if (!settle(update, snapshot.has_arrived(update.sequence))) {
                missed(update.slot);
            }
        }
        drop_heard();
    }

    /// Writes an entry, with the baselines that it has. `changed` is the tick of its row. Returns
    /// how many snapshots in a row have now had that row.
    unsigned write(EntityEntry entry, Tick changed, Tick now, std::size_t width,
                   SnapshotWriter& snapshot);

    [[nodiscard]] bool has_baseline(EntitySlot slot) const {
        const std::size_t index = index_of(slot);
        return index != untracked && tracks_[index].baselines > 0;
    }
    /// The client's row is out of date, though the entity has not changed.
    void outdate(EntitySlot slot);
    void forget(EntitySlot slot);

private:
    static constexpr EntitySlot untracked = 0xffff;

    struct Update {
        Sequence sequence = 0;
        /// Of the entity's update before it.
        Sequence previous = 0;
        Tick tick;
        EntitySlot slot = 0;
    };
    struct Track {
        /// Of its first update, the first one with its newest row, and its last.
        Sequence first = 0;
        Sequence first_fresh = 0;
        Sequence last = 0;
        /// The tick of the row that was last sent.
        std::optional<Tick> changed{};
        /// The newer baseline and the older one.
        std::array<Sequence, 2> sequences{};
        std::array<Tick, 2> ticks{};
        std::uint8_t baselines = 0;
        std::uint8_t copies = 0;
        bool is_older_previous = false;
    };

    [[nodiscard]] std::size_t index_of(EntitySlot slot) const {
        return slot < indices_.size() ? indices_[slot] : untracked;
    }
    std::size_t track(EntitySlot slot, Sequence now);
    /// False if the entity must be sent again.
    bool settle(const Update& update, bool has_arrived);
    void drop_heard();

    /// The cells of a row, which are those of the widest type.
    std::size_t width_ = 0;
    /// By slot, the index of its track.
    std::vector<EntitySlot> indices_;
    std::vector<Track> tracks_;
    std::vector<EntitySlot> free_tracks_;
    /// Two for each track.
    std::vector<ViewLayout::Cell> baseline_rows_;
    /// Oldest first. The first `heard_` are settled.
    std::vector<Update> in_flight_;
    std::vector<ViewLayout::Cell> rows_in_flight_;
    std::size_t heard_ = 0;
};

} // namespace surefoot::detail
