#include "authority/journal.hpp"

#include "recording/chunk.hpp"
#include "recording/entries.hpp"
#include "wire/level_codec.hpp"

#include <bit>
#include <map>

namespace surefoot::detail {
namespace {

constexpr int stretches_a_second = 4;
constexpr int seconds_between_key_frames = 4;

/// What a key frame must say about one player.
struct Track {
    std::string name;
    RowCoder input;
    RowCoder state;
    Row profile{};
    /// Of the last state, once there is a body.
    std::optional<Tick> tick{};
};

/// By bits, because a push of -0 is not the same argument as no push.
bool is_nothing(Vec3 push) {
    using Bits = std::array<std::uint32_t, 3>;
    return std::bit_cast<Bits>(push) == Bits{};
}

class Recorder final : public Journal {
public:
    Recorder(const GameInfo& game, int tick_rate, RecordingSink sink)
        : game_(game), tick_rate_(tick_rate), sink_(std::move(sink)),
          profiles_(game.profile.keys.size()) {
        const RecordingHeader header = header_of(game, tick_rate);
        sink_(recording_preamble());
        sink_(chunks_.encode(header));
    }

    void level(Tick tick, const Level& level) override {
        if (has_level_) {
            end_stretch();
        }
        has_level_ = true;
        sink_(ChunkEncoder().encode(LevelChange{tick, encode_level(level.data())}));
        stretch_.from = stretch_.to = tick;
        write_key_frame();
    }

    void platform_run(const PlatformRun& run) override { stretch_.runs.push_back(run); }

    void joined(PlayerId player, std::string_view name) override {
        Track track{std::string(name), RowCoder(game_.input.fields), RowCoder(game_.state.fields)};
        write_name(player, track);
        tracks_.insert_or_assign(player, std::move(track));
    }

    void spawned(PlayerId player, Tick tick, const void* state) override {
        Track& track = tracks_.at(player);
        track.tick = tick;
        write_body(EntryKind::spawned, player, track, row_of(game_.state, state));
    }

    void profile(PlayerId player, const void* profile) override {
        Track& track = tracks_.at(player);
        track.profile.clear();
        for (const KeyInfo& key : game_.profile.keys) {
            track.profile.push_back(std::bit_cast<std::uint64_t>(key.read(profile)));
        }
        write_profile(player, track);
    }

    void confirmed(PlayerId player, Tick tick, const void* input, Vec3 push,
                   std::span<const Action> actions, const void* state) override {
        Track& track = tracks_.at(player);
        track.tick = tick;
        if (is_nothing(push) && actions.empty()) {
            entries_.head(EntryKind::tick, player);
        } else {
            entries_.head(EntryKind::eventful_tick, player);
            entries_.vector(push);
            entries_.number(actions.size());
            for (const Action& action : actions) {
                entries_.action(action);
            }
        }
        track.input.write(entries_, row_of(game_.input, input));
        track.state.write(entries_, row_of(game_.state, state));
    }

    void left(PlayerId player) override {
        if (tracks_.erase(player) > 0) {
            entries_.head(EntryKind::left, player);
        }
    }

    void tick_ended(Tick tick) override {
        stretch_.to = std::max(stretch_.to, tick);
        if (tick - stretch_.from < tick_rate_ / stretches_a_second) {
            return;
        }
        end_stretch();
        if (tick - last_key_frame_ >= tick_rate_ * seconds_between_key_frames) {
            write_key_frame();
        }
    }

    void finish() override {
        end_stretch();
        sink_(chunks_.encode(RecordingEnd{}));
    }

private:
    const Row& row_of(const ValueInfo& schema, const void* value) {
        row_.resize(schema.fields.size());
        for (std::size_t i = 0; i < row_.size(); ++i) {
            row_[i] = read_bits(schema.fields[i], value);
        }
        return row_;
    }

    void write_name(PlayerId player, const Track& track) {
        entries_.head(EntryKind::joined, player);
        entries_.number(track.name.size());
        entries_.bytes(std::as_bytes(std::span(track.name)));
    }

    void write_profile(PlayerId player, const Track& track) {
        entries_.head(EntryKind::profile, player);
        profiles_.write(entries_, track.profile);
    }

    void write_body(EntryKind kind, PlayerId player, Track& track, const Row& state) {
        entries_.head(kind, player);
        entries_.signed_number(track.tick.value_or(Tick{}).number);
        track.input.restart();
        track.state.restart();
        track.state.write(entries_, state);
    }

    void write_key_frame() {
        stretch_.key = true;
        last_key_frame_ = stretch_.from;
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

    void end_stretch() {
        sink_(chunks_.encode(stretch_));
        stretch_.from = stretch_.to;
        stretch_.key = false;
        stretch_.runs.clear();
        entries_.restart();
    }

    const GameInfo& game_;
    TickCount tick_rate_;
    RecordingSink sink_;
    ChunkEncoder chunks_;
    Stretch stretch_;
    EntryWriter entries_{stretch_.entries};
    /// One series for all players, because most have the same profile.
    RowCoder profiles_;
    std::map<PlayerId, Track> tracks_;
    Row row_;
    Tick last_key_frame_;
    bool has_level_ = false;
};

} // namespace

std::unique_ptr<Journal> make_recorder(const GameInfo& game, int tick_rate, RecordingSink sink) {
    return std::make_unique<Recorder>(game, tick_rate, std::move(sink));
}

} // namespace surefoot::detail
