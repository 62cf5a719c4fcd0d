#include "recording/decoder.hpp"

#include "wire/text.hpp"

namespace surefoot::detail {

ChunkDecoder::ChunkDecoder(const RecordingHeader& header, const Translator& translator)
    : header_(header), translator_(translator), profiles_(header.keys.size()) {}

void ChunkDecoder::decode(const Stretch& stretch, const Visitor& visit) {
    if (stretch.key) {
        tracks_.clear();
        profiles_.restart();
    }
    for (EntryReader in(stretch.entries); !in.done();) {
        const auto [kind, player] = in.head();
        if (kind == EntryKind::joined) {
            read_name(in, player);
            continue;
        }
        const auto found = tracks_.find(player);
        if (found == tracks_.end()) {
            throw_damaged("an entry is about a player who has not joined");
        }
        Track& track = found->second;
        Vec3 push;
        commands_.clear();
        switch (kind) {
        case EntryKind::profile: read_profile(in, track); continue;
        case EntryKind::spawned:
        case EntryKind::carried_over: read_body(in, track); break;
        case EntryKind::left: break;
        default: push = read_tick(in, kind, track); break;
        }
        visit({kind, player, track.tick, track.name, track.profile, track.input.row(),
               track.state.row(), push, commands_});
        if (kind == EntryKind::left) {
            tracks_.erase(found);
        }
    }
}

void ChunkDecoder::read_name(EntryReader& in, PlayerId player) {
    const Bytes name = in.bytes(in.number());
    if (tracks_.size() == max_players || tracks_.contains(player) || player == PlayerId::none) {
        throw_damaged("a player joins twice, or too many do");
    }
    const std::string_view text(reinterpret_cast<const char*>(name.data()), name.size());
    tracks_.emplace(player, Track{printable(text, max_name_bytes), RowCoder(header_.input),
                                  RowCoder(header_.state)});
}

void ChunkDecoder::read_profile(EntryReader& in, Track& track) {
    profiles_.read(in);
    if (!profile_ || profile_row_ != profiles_.row()) {
        profile_row_ = profiles_.row();
        profile_ = std::make_shared<const Blob>(translator_.profile(profile_row_));
    }
    track.profile = profile_;
}

void ChunkDecoder::read_body(EntryReader& in, Track& track) {
    track.tick = {in.signed_number()};
    if (!track.profile || track.tick.number < -max_recorded_tick ||
        track.tick.number > max_recorded_tick) {
        throw_damaged("a body has no profile, or a tick out of range");
    }
    track.has_body = true;
    track.input.restart();
    track.state.restart();
    track.state.read(in);
}

/// Returns the push.
Vec3 ChunkDecoder::read_tick(EntryReader& in, EntryKind kind, Track& track) {
    constexpr std::size_t max_commands = 1U << 16U;
    if (!track.has_body) {
        throw_damaged("a player moves before they have a body");
    }
    Vec3 push;
    if (kind == EntryKind::eventful_tick) {
        push = in.vector();
        for (std::uint64_t left = in.number(); left > 0; --left) {
            const Command& command = commands_.emplace_back(in.command());
            if (commands_.size() > max_commands ||
                (command.kind == Command::Kind::assign && command.field >= header_.state.size())) {
                throw_damaged("a tick's commands are out of range");
            }
        }
    }
    ++track.tick;
    track.input.read(in);
    track.state.read(in);
    return push;
}

} // namespace surefoot::detail
