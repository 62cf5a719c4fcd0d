#pragma once

#include "authority/timeline.hpp"
#include "recording/chunk.hpp"
#include "recording/object_writer.hpp"
#include "recording/recording_queue.hpp"

#include <map>

namespace surefoot::detail {

/// Turns everything that the authority makes final into a recording's bytes, in an order that can
/// be run again. Players confirm at their own pace, so one's ticks may trail another's.
class Recorder {
public:
    /// It appends to `out`, and takes the tick rate and the key frames' platform runs from `world`.
    Recorder(const GameInfo& game, const World& world, RecordingQueue& out);

    /// The chunk of the level from `tick` on. It comes first. After it every body is spawned again,
    /// and all entities and projectiles are gone.
    void level(Tick tick, std::shared_ptr<const Blob> chunk);
    /// Comes before any tick that the run affects.
    void platform_run(const PlatformRun& run) { stretch_.runs.push_back(run); }
    void joined(PlayerId player, std::string_view name);
    /// The player's next confirmed tick is `tick + 1`.
    void spawned(PlayerId player, Tick tick, const void* state,
                 const ProfileSchedule::Entry& profile);
    void confirmed(const Confirmation& confirmation);
    void left(PlayerId player);
    /// An entity is new, or may have changed, at the end of a tick.
    void entity(Tick tick, EntityId id, GameTypeId type, const void* value);
    /// One that it has not heard of is ignored.
    void entity_removed(Tick tick, EntityId id);
    /// Each tick of a flight. On the last, `flying` is false.
    void projectile(Tick tick, std::uint32_t serial, PlayerId shooter, GameTypeId type,
                    const void* value);
    /// Without a type, the value is a step's `Event`.
    void event(std::optional<GameTypeId> type, const void* value, const Occurrence& what);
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
    void note_trail(Tick tick);

    const GameInfo& game_;
    const World& world_;
    RecordingHeader header_;
    RecordingQueue& out_;
    ChunkEncoder chunks_;
    Stretch stretch_;
    EntryWriter entries_{stretch_.entries};
    ObjectWriter objects_{header_, stretch_};
    /// One series for all players, because most have the same profile.
    RowCoder profiles_;
    std::map<PlayerId, Track> tracks_;
    Row row_;
    Tick last_key_frame_;
    /// Nothing until there is a level.
    std::optional<std::uint64_t> level_checksum_;
    Tick level_since_;
};

} // namespace surefoot::detail
