#include "recording/object_decoder.hpp"

namespace surefoot::detail {
namespace {

PlayerId read_player(EntryReader& in) {
    return PlayerId{static_cast<std::uint32_t>(in.number() - 1)};
}

std::size_t read_index(EntryReader& in, std::size_t count) {
    const std::uint64_t index = in.number();
    if (index >= count) {
        throw_damaged("an entry is of a type that the header lacks");
    }
    return index;
}

} // namespace

ObjectDecoder::ObjectDecoder(const RecordingHeader& header)
    : header_(header), events_(event_coders(header)) {}

void ObjectDecoder::decode(const Stretch& stretch, const Visitor& visit) {
    if (stretch.key) {
        tracks_.clear();
    }
    last_ids_ = {};
    Tick tick = stretch.from;
    for (EntryReader in(stretch.objects); !in.done();) {
        const std::int64_t head = in.signed_number();
        const auto kind = static_cast<ObjectEntryKind>(head & ((1 << object_kind_bits) - 1));
        tick = tick + (head >> object_kind_bits);
        if (kind > ObjectEntryKind::placed_event || std::abs(tick.number) > max_recorded_tick) {
            throw_damaged("an entry is of an unknown kind, or its tick is out of range");
        }
        if (kind >= ObjectEntryKind::event) {
            visit(read_event(in, kind, tick));
        } else {
            read_object(in, kind, tick, visit);
        }
    }
}

ObjectEntry ObjectDecoder::read_event(EntryReader& in, ObjectEntryKind kind, Tick tick) {
    const std::size_t coder = read_index(in, events_.size());
    ObjectEntry entry{kind, tick, std::nullopt, events_[coder].row(), read_player(in)};
    if (coder > 0) {
        entry.type = coder - 1;
    }
    if (kind == ObjectEntryKind::placed_event) {
        entry.place = Position{in.plain<double>(), in.plain<double>(), in.plain<double>()};
    }
    events_[coder].restart();
    events_[coder].read(in);
    return entry;
}

void ObjectDecoder::read_object(EntryReader& in, ObjectEntryKind kind, Tick tick,
                                const Visitor& visit) {
    const ObjectKey key = read_key(in);
    if (kind == ObjectEntryKind::added || kind == ObjectEntryKind::carried_over) {
        add_track(in, key);
    }
    const auto found = tracks_.find(key);
    if (found == tracks_.end()) {
        throw_damaged("an entry is about an entity or a projectile that is not there");
    }
    ObjectTrack& track = found->second;
    if (kind != ObjectEntryKind::removed) {
        track.rows.read(in);
    }
    visit({kind, tick, track.type, track.rows.row(), track.shooter, key});
    if (kind == ObjectEntryKind::removed) {
        tracks_.erase(found);
    }
}

ObjectKey ObjectDecoder::read_key(EntryReader& in) {
    const std::int64_t code = in.signed_number();
    const bool is_projectile = (code & 1) != 0;
    const std::uint32_t id = last_ids_[is_projectile ? 1 : 0] +=
        static_cast<std::uint32_t>(code >> 1);
    return is_projectile ? ObjectKey::of_projectile(id) : ObjectKey(EntityId{id});
}

void ObjectDecoder::add_track(EntryReader& in, ObjectKey key) {
    const std::size_t type = read_index(in, header_.types.size());
    const PlayerId shooter = key.is_projectile() ? read_player(in) : PlayerId::none;
    if (tracks_.size() == max_objects || tracks_.contains(key)) {
        throw_damaged("an entity or a projectile is added twice, or too many are");
    }
    tracks_.emplace(key, ObjectTrack{type, shooter, RowCoder(header_.types[type].fields)});
}

} // namespace surefoot::detail
