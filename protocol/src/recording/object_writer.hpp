#pragma once

#include "recording/object_entries.hpp"

#include <map>

namespace surefoot::detail {

/// Writes entities, projectiles and events into one stretch after another.
class ObjectWriter {
public:
    ObjectWriter(const RecordingHeader& header, Stretch& stretch);

    /// Writes nothing if the row is the entity's last.
    void entity(Tick tick, EntityId id, GameTypeId type, const Row& row);
    void projectile(Tick tick, ObjectKey key, PlayerId shooter, GameTypeId type, const Row& row);
    void remove(Tick tick, ObjectKey key);
    void event(std::optional<GameTypeId> type, const Row& row, const Occurrence& what);

    /// Empties the bytes for the next stretch.
    void restart();
    /// Starts a key frame with all that there is.
    void carry_over();
    /// The next key frame will have none.
    void forget_all() { tracks_.clear(); }

private:
    void update(Tick tick, ObjectKey key, PlayerId shooter, GameTypeId type, const Row& row);
    void write_whole(ObjectEntryKind kind, ObjectKey key, ObjectTrack& track, const Row& row);
    void write_head(ObjectEntryKind kind, Tick tick);
    void write_key(ObjectKey key);
    void write_player(PlayerId player);

    const RecordingHeader& header_;
    const Stretch& stretch_;
    EntryWriter out_;
    std::map<ObjectKey, ObjectTrack> tracks_;
    std::vector<RowCoder> events_;
    /// Of the stretch's last entry, counted from its start.
    TickCount last_tick_ = 0;
    /// Of its last entity and its last projectile.
    std::array<std::uint32_t, 2> last_ids_{};
    Row carried_;
};

} // namespace surefoot::detail
