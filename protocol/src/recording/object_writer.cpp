#include "recording/object_writer.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::detail {

ObjectWriter::ObjectWriter(const RecordingHeader& header, Stretch& stretch)
    : header_(header), stretch_(stretch), out_(stretch.objects), events_(event_coders(header)) {}

void ObjectWriter::entity(Tick tick, EntityId id, GameTypeId type, const Row& row) {
    update(tick, ObjectKey(id), PlayerId::none, type, row);
}

void ObjectWriter::projectile(Tick tick, ObjectKey key, PlayerId shooter, GameTypeId type,
                              const Row& row) {
    update(tick, key, shooter, type, row);
}

void ObjectWriter::remove(Tick tick, ObjectKey key) {
    if (tracks_.erase(key) > 0) {
        write_head(ObjectEntryKind::removed, tick);
        write_key(key);
    }
}

void ObjectWriter::event(std::optional<GameTypeId> type, const Row& row, const Occurrence& what) {
    const std::size_t coder = type ? static_cast<std::size_t>(*type) + 1 : 0;
    write_head(what.place ? ObjectEntryKind::placed_event : ObjectEntryKind::event, what.tick);
    out_.number(coder);
    write_player(what.player);
    if (what.place) {
        out_.plain(std::array{what.place->x, what.place->y, what.place->z});
    }
    events_[coder].restart();
    events_[coder].write(out_, row);
}

void ObjectWriter::restart() {
    out_.restart();
    last_tick_ = 0;
    last_ids_ = {};
}

void ObjectWriter::carry_over() {
    for (auto& [key, track] : tracks_) {
        if (!key.is_projectile()) {
            track.tick = std::max(track.tick, stretch_.from);
        }
        carried_ = track.rows.row();
        write_whole(ObjectEntryKind::carried_over, key, track, carried_);
    }
}

void ObjectWriter::update(Tick tick, ObjectKey key, PlayerId shooter, GameTypeId type,
                          const Row& row) {
    const auto found = tracks_.find(key);
    if (found == tracks_.end()) {
        const auto index = static_cast<std::size_t>(type);
        ObjectTrack track{index, shooter, RowCoder(header_.types[index].fields), tick};
        write_whole(ObjectEntryKind::added, key, track, row);
        tracks_.emplace(key, std::move(track));
    } else if (ObjectTrack& track = found->second; key.is_projectile() || row != track.rows.row()) {
        track.tick = tick;
        write_head(ObjectEntryKind::changed, tick);
        write_key(key);
        track.rows.write(out_, row);
    }
}

void ObjectWriter::write_whole(ObjectEntryKind kind, ObjectKey key, ObjectTrack& track,
                               const Row& row) {
    write_head(kind, track.tick);
    write_key(key);
    out_.number(track.type);
    if (key.is_projectile()) {
        write_player(track.shooter);
    }
    track.rows.restart();
    track.rows.write(out_, row);
}

void ObjectWriter::write_head(ObjectEntryKind kind, Tick tick) {
    const TickCount stride = tick - stretch_.from - last_tick_;
    last_tick_ += stride;
    out_.signed_number(stride * (1 << object_kind_bits) + static_cast<TickCount>(kind));
}

void ObjectWriter::write_key(ObjectKey key) {
    const std::size_t sort = key.is_projectile() ? 1 : 0;
    const auto stride =
        static_cast<std::int32_t>(key.id() - std::exchange(last_ids_[sort], key.id()));
    out_.signed_number(std::int64_t{stride} * 2 + static_cast<std::int64_t>(sort));
}

/// So that `none` takes one byte.
void ObjectWriter::write_player(PlayerId player) {
    out_.number(static_cast<std::uint32_t>(player) + 1U);
}

} // namespace surefoot::detail
