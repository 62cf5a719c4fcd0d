#pragma once

#include "recording/chunk.hpp"

#include <surefoot/recording.hpp>

#include <istream>

namespace surefoot::detail {

/// A recording's file, with an index of the places where reading can start.
class Archive {
public:
    using Offset = std::uint64_t;

    struct KeyFrame {
        Tick tick;
        Offset offset = 0;
    };
    /// The time that the game spent on one level.
    struct Visit {
        Tick tick;
        Offset offset = 0;
        /// In order of start.
        std::vector<PlatformRun> runs;
    };

    /// Checks every chunk once. Throws `BadInput` if the stream is not a recording.
    explicit Archive(std::unique_ptr<std::istream> stream);

    [[nodiscard]] const RecordingHeader& header() const { return header_; }
    [[nodiscard]] const RecordingInfo& info() const { return info_; }
    [[nodiscard]] const KeyFrame& first_key_frame() const { return key_frames_.front(); }
    /// The last one at or before a tick of the recording.
    [[nodiscard]] const KeyFrame& key_frame_for(Tick tick) const;
    [[nodiscard]] const Visit& visit_at(Tick tick) const;
    /// The one that the chunk ending at `end` belongs to.
    [[nodiscard]] const Visit& visit_before(Offset end) const;

    /// The next stretch from `at`, which moves past it, or nothing at the end.
    std::optional<Stretch> next_stretch(Offset& at);
    std::shared_ptr<const Level> load_level(const Visit& visit);

private:
    bool read(Offset at, std::size_t size);
    std::optional<Chunk> read_chunk(Offset& at);
    void check_preamble();
    bool add_to_index(const Chunk& chunk, Offset at);

    std::unique_ptr<std::istream> stream_;
    /// Of what can be read: first the file, and once it is indexed, its whole chunks.
    Offset end_ = 0;
    Blob buffer_;
    RecordingHeader header_;
    RecordingInfo info_;
    std::vector<KeyFrame> key_frames_;
    std::vector<Visit> visits_;
};

} // namespace surefoot::detail
