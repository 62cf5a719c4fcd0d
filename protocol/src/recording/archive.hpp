#pragma once

#include "recording/chunk_file.hpp"

#include <surefoot/recording.hpp>

namespace surefoot::detail {

/// A recording's file, with an index of the places where reading can start and of those that it
/// must skip.
class Archive {
public:
    using Offset = ChunkFile::Offset;

    struct KeyFrame {
        Tick tick;
        Offset offset = 0;
    };
    /// The time that the game spent on one level.
    struct Visit {
        Tick tick;
        /// Of its first stretch.
        Offset offset = 0;
        Offset level_offset = 0;
        /// In order of start.
        std::vector<PlatformRun> runs;
    };

    /// Checks every chunk once. Throws `BadInput` if the stream is not a recording.
    explicit Archive(std::unique_ptr<std::istream> stream);

    [[nodiscard]] const RecordingHeader& header() const { return header_; }
    [[nodiscard]] const RecordingInfo& info() const { return info_; }
    /// How far an entry's tick may be behind the start of its stretch.
    [[nodiscard]] TickCount longest_trail() const { return longest_trail_; }
    [[nodiscard]] const KeyFrame& first_key_frame() const { return key_frames_.front(); }
    /// The last one at or before a tick of the recording.
    [[nodiscard]] const KeyFrame& key_frame_for(Tick tick) const;
    [[nodiscard]] const Visit& visit_at(Tick tick) const;
    /// The one that the chunk ending at `end` belongs to.
    [[nodiscard]] const Visit& visit_before(Offset end) const;
    /// Whether a tick is in a gap.
    [[nodiscard]] bool has_lost(Tick tick) const;
    /// Whether the stretch that ends at `end` is the key frame after a gap.
    [[nodiscard]] bool follows_gap(Offset end) const;

    /// The next stretch from `at`, which moves past it, or nothing at the end.
    std::optional<Stretch> next_stretch(Offset& at);
    std::shared_ptr<const Level> load_level(const Visit& visit);

private:
    struct LastLevel {
        /// Of format 1 only.
        Tick tick;
        Offset offset = 0;
        std::uint64_t checksum = 0;
    };

    void build_index(Offset at);
    bool index_stretch(const Stretch& stretch, const ChunkFile::Found& found);
    [[nodiscard]] bool has_level_of(const Stretch& key_frame);
    bool index_visit(const Stretch& key_frame, Offset at);
    void open_gap(Offset at);
    void close_gap(Offset at);

    ChunkFile file_;
    /// Of what can be read.
    Offset end_ = 0;
    RecordingHeader header_;
    RecordingInfo info_;
    TickCount longest_trail_ = 0;
    std::vector<KeyFrame> key_frames_;
    std::vector<Visit> visits_;
    /// Where each key frame after a gap ends.
    std::vector<Offset> resumptions_;

    /// These two serve the indexing. There is a gap from damage until a key frame can be used.
    std::optional<LastLevel> level_;
    std::optional<RecordingGap> gap_;
};

} // namespace surefoot::detail
