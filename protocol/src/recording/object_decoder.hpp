#pragma once

#include "recording/object_entries.hpp"

#include <functional>
#include <map>

namespace surefoot::detail {

/// One entry about an entity, a projectile or an event. Its row lasts for the call.
struct ObjectEntry {
    ObjectEntryKind kind = ObjectEntryKind::changed;
    Tick tick;
    /// An index into the header's types, or nothing for a step's event.
    std::optional<std::size_t> type;
    /// Of one that is removed, the last.
    const Row& row;
    /// A projectile's shooter, or whose event it is.
    PlayerId player = PlayerId::none;
    /// Nothing for an event.
    std::optional<ObjectKey> key{};
    std::optional<Position> place{};
};

/// Follows entities and projectiles through one stretch after another, from a key frame on.
class ObjectDecoder {
public:
    /// A server's entities, and more projectiles than its players can have in flight.
    static constexpr std::size_t max_objects = 4 * max_entities;

    using Visitor = std::function<void(const ObjectEntry&)>;

    explicit ObjectDecoder(const RecordingHeader& header);

    /// Throws `BadInput` if the entries make no sense.
    void decode(const Stretch& stretch, const Visitor& visit);

private:
    ObjectEntry read_event(EntryReader& in, ObjectEntryKind kind, Tick tick);
    void read_object(EntryReader& in, ObjectEntryKind kind, Tick tick, const Visitor& visit);
    ObjectKey read_key(EntryReader& in);
    void add_track(EntryReader& in, ObjectKey key);

    const RecordingHeader& header_;
    std::map<ObjectKey, ObjectTrack> tracks_;
    std::vector<RowCoder> events_;
    /// Of the stretch's last entity and its last projectile.
    std::array<std::uint32_t, 2> last_ids_{};
};

} // namespace surefoot::detail
