#pragma once

// A recording is a preamble and then chunks, each a FlatBuffer behind its size and checksum.

#include "game/schema.hpp"

#include <surefoot/transport.hpp>

#include <memory>
#include <optional>
#include <variant>

namespace surefoot::detail {

/// Goes up with any change that an older reader would get wrong.
inline constexpr std::uint32_t recording_format = 2;

inline constexpr std::string_view recording_magic = "SUREFREC";
inline constexpr std::size_t preamble_bytes = recording_magic.size() + sizeof recording_format;
inline constexpr std::size_t chunk_prefix_bytes = sizeof(std::uint32_t) + sizeof(std::uint64_t);

/// The largest level fits.
inline constexpr std::size_t max_chunk_bytes = std::size_t{256} << 20U;
/// For each of input, state, profile and the game's further types.
inline constexpr std::size_t max_recorded_fields = 1024;
/// Far enough from the ends of the type that no sum overflows, and exact as a double.
inline constexpr std::int64_t max_recorded_tick = std::int64_t{1} << 52U;

struct RecordedType {
    std::string name;
    std::vector<FieldInfo> fields{};
    bool is_command = false;
};

/// Of its fields and keys, only the names, types and choices are stored.
struct RecordingHeader {
    std::string game;
    std::uint32_t simulation_version = 0;
    int tick_rate = 0;
    std::vector<FieldInfo> input{};
    std::vector<FieldInfo> state{};
    std::vector<KeyInfo> keys{};
    std::vector<RecordedType> types{};
    std::vector<FieldInfo> step_event{};
};

struct LevelChange {
    /// Of format 1 only.
    Tick tick;
    /// For `decode_level`.
    Blob level;
};

/// `recording.fbs` explains the members.
struct Stretch {
    Tick from;
    Tick to;
    bool key = false;
    std::vector<PlatformRun> runs;
    Blob entries;
    Blob objects{};
    std::uint32_t trail = 0;
    std::uint64_t level_checksum = 0;
    Tick level_since{};
};

struct RecordingEnd {};

using Chunk = std::variant<RecordingHeader, LevelChange, Stretch, RecordingEnd>;

/// Throws `BadInput` if the game has more fields, or longer names, than a reader accepts.
RecordingHeader header_of(const GameInfo& game, int tick_rate);

Blob recording_preamble();

/// It finds accidents, not forgeries.
std::uint64_t chunk_checksum(Bytes payload);

/// Appends a payload with its size and checksum.
void append_chunk(Blob& file, Bytes payload);

/// The checksum in front of a chunk.
inline std::uint64_t stated_checksum(Bytes chunk) {
    return load<std::uint64_t>(chunk.data(), sizeof(std::uint32_t));
}

/// Nothing if the payload is not a chunk, or is past a limit.
std::optional<Chunk> decode_chunk(Bytes payload);

/// Makes chunks in buffers that it keeps, so each result lasts until the next call.
class ChunkEncoder {
public:
    ChunkEncoder();
    ~ChunkEncoder();

    Bytes encode(const RecordingHeader& header);
    Bytes encode(const LevelChange& change);
    Bytes encode(const Stretch& stretch);
    Bytes encode(RecordingEnd end);

private:
    struct Buffers;
    std::unique_ptr<Buffers> buffers_;
};

} // namespace surefoot::detail
