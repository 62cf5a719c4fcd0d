#pragma once

#include "authority/timeline.hpp"
#include "recording/chunk.hpp"
#include "recording/entries.hpp"

#include <map>

namespace surefoot::detail {

/// Turns everything that the authority makes final into a recording's bytes, in an order that can
/// be run again. Players confirm at their own pace, so one's ticks may trail another's.
class Recorder {
public:
    /// It appends to `out`.
    Recorder(const GameInfo& game, int tick_rate, Blob& out);

    /// The level from `tick` on, encoded. It comes first, and every body is spawned again after it.
    void level(Tick tick, const Blob& level);
    /// Comes before any tick that the run affects.
    void platform_run(const PlatformRun& run) { stretch_.runs.push_back(run); }
    void joined(PlayerId player, std::string_view name);
    /// The player's next confirmed tick is `tick + 1`.
    void spawned(PlayerId player, Tick tick, const void* state,
                 const ProfileSchedule::Entry& profile);
    void confirmed(const Confirmation& confirmation);
    void left(PlayerId player);
    /// The server has run `tick`.
    void tick_ended(Tick tick);
    /// Nothing follows.
    void finish();

private:
    /// What a key frame must say about one player.
    struct Track {
        std::string name;
        RowCoder input;
        RowCoder state;
        Row profile{};
        std::uint64_t profile_serial = 0;
        /// Of the last state, once there is a body.
        std::optional<Tick> tick{};
    };

    const Row& row_of(const ValueInfo& schema, const void* value);
    void follow_profile(PlayerId player, Track& track, const ProfileSchedule::Entry& profile);
    void write_name(PlayerId player, const Track& track);
    void write_profile(PlayerId player, const Track& track);
    void write_body(EntryKind kind, PlayerId player, Track& track, const Row& state);
    void write_key_frame();
    void end_stretch();
    void emit(Bytes bytes) { out_.insert(out_.end(), bytes.begin(), bytes.end()); }

    const GameInfo& game_;
    TickCount tick_rate_;
    Blob& out_;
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

} // namespace surefoot::detail
