#include "recording/recorder.hpp"

#include <bit>
#include <utility>

namespace surefoot::detail {
namespace {

constexpr int stretches_a_second = 4;
constexpr int seconds_between_key_frames = 4;

/// By bits, because a push of -0 is not the same argument as no push.
bool is_nothing(Vec3 push) {
    using Bits = std::array<std::uint32_t, 3>;
    return std::bit_cast<Bits>(push) == Bits{};
}

} // namespace

Recorder::Recorder(const GameInfo& game, const World& world, RecordingQueue& out)
    : game_(game), world_(world), header_(header_of(game, world.tick_rate())), out_(out),
      profiles_(game.profile.keys.size()) {
    out_.append(recording_preamble());
    out_.append(chunks_.encode(header_));
}

void Recorder::level(Tick tick, std::shared_ptr<const Blob> chunk) {
    if (std::exchange(level_checksum_, stated_checksum(*chunk))) {
        end_stretch();
    }
    out_.share(std::move(chunk));
    level_since_ = stretch_.from = stretch_.to = tick;
    objects_.forget_all();
    write_key_frame();
}

void Recorder::joined(PlayerId player, std::string_view name) {
    Track track{std::string(name), RowCoder(game_.input.fields), RowCoder(game_.state.fields)};
    write_name(player, track);
    tracks_.insert_or_assign(player, std::move(track));
}

void Recorder::spawned(PlayerId player, Tick tick, const void* state,
                       const ProfileSchedule::Entry& profile) {
    Track& track = tracks_.at(player);
    follow_profile(player, track, profile);
    track.tick = tick;
    write_body(EntryKind::spawned, player, track, row_of(game_.state, state));
}

void Recorder::follow_profile(PlayerId player, Track& track,
                              const ProfileSchedule::Entry& profile) {
    if (std::exchange(track.profile_serial, profile.serial) == profile.serial) {
        return;
    }
    track.profile.clear();
    for (const KeyInfo& key : game_.profile.keys) {
        track.profile.push_back(std::bit_cast<std::uint64_t>(key.read(profile.profile.data())));
    }
    write_profile(player, track);
}

void Recorder::confirmed(const Confirmation& confirmation) {
    const PlayerId player = confirmation.tick.player;
    Track& track = tracks_.at(player);
    follow_profile(player, track, confirmation.profile);
    track.tick = confirmation.tick.tick;
    note_trail(confirmation.tick.tick);
    if (is_nothing(confirmation.push) && confirmation.commands.empty()) {
        entries_.head(EntryKind::tick, player);
    } else {
        entries_.head(EntryKind::eventful_tick, player);
        entries_.vector(confirmation.push);
        entries_.number(confirmation.commands.size());
        for (const Command& command : confirmation.commands) {
            entries_.command(command);
        }
    }
    track.input.write(entries_, row_of(game_.input, confirmation.input));
    track.state.write(entries_, row_of(game_.state, confirmation.state));
}

void Recorder::left(PlayerId player) {
    if (tracks_.erase(player) > 0) {
        entries_.head(EntryKind::left, player);
    }
}

void Recorder::entity(Tick tick, EntityId id, GameTypeId type, const void* value) {
    objects_.entity(tick, id, type, row_of(game_.type(type).value, value));
}

void Recorder::entity_removed(Tick tick, EntityId id) {
    // Between two ticks, it was still there at the end of the first.
    objects_.remove(std::max(tick, stretch_.to + 1), ObjectKey(id));
}

void Recorder::projectile(Tick tick, std::uint32_t serial, PlayerId shooter, GameTypeId type,
                          const void* value) {
    note_trail(tick);
    const ObjectKey key = ObjectKey::of_projectile(serial);
    objects_.projectile(tick, key, shooter, type, row_of(game_.type(type).value, value));
    if (!static_cast<const Projectile*>(value)->flying) {
        objects_.remove(tick, key);
    }
}

void Recorder::event(std::optional<GameTypeId> type, const void* value, const Occurrence& what) {
    note_trail(what.tick);
    objects_.event(type, row_of(type ? game_.type(*type).value : value_info<Event>(), value), what);
}

void Recorder::tick_ended(Tick tick) {
    stretch_.to = std::max(stretch_.to, tick);
    if (tick - stretch_.from < header_.tick_rate / stretches_a_second) {
        return;
    }
    end_stretch();
    if (tick - last_key_frame_ >= TickCount{header_.tick_rate} * seconds_between_key_frames) {
        write_key_frame();
    }
}

void Recorder::finish() {
    end_stretch();
    out_.append(chunks_.encode(RecordingEnd{}));
}

const Row& Recorder::row_of(const ValueInfo& schema, const void* value) {
    row_.resize(schema.fields.size());
    for (std::size_t i = 0; i < row_.size(); ++i) {
        row_[i] = read_bits(schema.fields[i], value);
    }
    return row_;
}

void Recorder::write_name(PlayerId player, const Track& track) {
    entries_.head(EntryKind::joined, player);
    entries_.number(track.name.size());
    entries_.bytes(std::as_bytes(std::span(track.name)));
}

void Recorder::write_profile(PlayerId player, const Track& track) {
    entries_.head(EntryKind::profile, player);
    profiles_.write(entries_, track.profile);
}

void Recorder::write_body(EntryKind kind, PlayerId player, Track& track, const Row& state) {
    entries_.head(kind, player);
    entries_.signed_number(track.tick.value_or(Tick{}).number);
    track.input.restart();
    track.state.restart();
    track.state.write(entries_, state);
}

void Recorder::write_key_frame() {
    stretch_.key = true;
    last_key_frame_ = stretch_.from;
    stretch_.level_checksum = level_checksum_.value_or(0);
    stretch_.level_since = level_since_;
    stretch_.runs.assign(world_.platform_runs().begin(), world_.platform_runs().end());
    objects_.carry_over();
    profiles_.restart();
    for (auto& [player, track] : tracks_) {
        write_name(player, track);
        if (!track.profile.empty()) {
            write_profile(player, track);
        }
        if (track.tick) {
            row_ = track.state.row();
            write_body(EntryKind::carried_over, player, track, row_);
        }
    }
}

void Recorder::end_stretch() {
    out_.append(chunks_.encode(stretch_));
    stretch_.from = stretch_.to;
    stretch_.key = false;
    stretch_.runs.clear();
    stretch_.trail = 0;
    stretch_.level_checksum = 0;
    stretch_.level_since = {};
    entries_.restart();
    objects_.restart();
}

void Recorder::note_trail(Tick tick) {
    if (stretch_.from - tick > stretch_.trail) {
        stretch_.trail = static_cast<std::uint32_t>(stretch_.from - tick);
    }
}

} // namespace surefoot::detail
