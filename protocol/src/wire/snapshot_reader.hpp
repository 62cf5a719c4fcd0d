#pragma once

#include "wire/agreed_models.hpp"
#include "wire/entity_codec.hpp"
#include "wire/notice_codec.hpp"
#include "wire/row_codec.hpp"
#include "wire/snapshot.hpp"

namespace surefoot::detail {

/// One decoded snapshot's remote players.
struct SnapshotFrame {
    static constexpr std::uint16_t absent = 0xffff;

    std::optional<Sequence> sequence;
    Tick tick;
    /// The seats that it had news of. A departure's row has `PlayerId::none`.
    std::vector<Seat> seats{};
    std::vector<ViewLayout::Cell> rows{};
    std::vector<std::uint16_t> row_of_seat;
};

/// The client's end, which also is its memory of the remote players.
class SnapshotReader {
public:
    enum class Result : std::uint8_t { newest, reordered, stale, malformed };

    /// As the number of seats, it makes a reader stop after a snapshot's notices.
    static constexpr Seat no_players = 0;

    /// It remembers at least `memory` snapshots.
    SnapshotReader(const GameInfo& game, const GameLayouts& layouts, Epoch epoch, Seat seats,
                   std::size_t memory = snapshot_memory);

    Result read(Bytes bytes);

    // These describe the last snapshot that was read as `newest` or `reordered`.
    [[nodiscard]] const OwnerReport& report() const { return report_; }
    [[nodiscard]] const void* exact_state() const { return exact_state_.data(); }
    [[nodiscard]] std::span<const HeardNotice> notices() const { return notices_.notices(); }
    [[nodiscard]] const EntityDecoder& entities() const { return entities_; }
    [[nodiscard]] const SnapshotFrame& last_frame() const { return frames_[last_index_]; }

    [[nodiscard]] SnapshotAck ack() const;
    [[nodiscard]] Sequence newest() const { return newest_.value_or(0); }
    /// The snapshot `age` before the newest, or null if it was lost.
    [[nodiscard]] const SnapshotFrame* frame(unsigned age) const { return find(newest() - age); }
    /// Null if the frame had no news of that seat.
    [[nodiscard]] const ViewLayout::Cell* row(const SnapshotFrame& frame, Seat seat) const {
        const std::uint16_t at = frame.row_of_seat[seat];
        return at == SnapshotFrame::absent ? nullptr : &frame.rows[at * layout_.width()];
    }
    [[nodiscard]] Seat seats() const { return seats_; }

    /// Null if that snapshot was lost or has been forgotten.
    [[nodiscard]] const SnapshotFrame* find(Sequence sequence) const {
        const SnapshotFrame& frame = frames_[index_of(sequence)];
        return frame.sequence == sequence ? &frame : nullptr;
    }

private:
    [[nodiscard]] std::size_t index_of(Sequence sequence) const {
        return static_cast<std::size_t>(sequence) & index_mask_;
    }
    bool read_players(Decoder& decoder, SnapshotModels& learnt, Sequence base);

    struct BaselineFrames {
        /// Null where one is missing.
        std::array<const SnapshotFrame*, Baselines::count> frames;
        Extrapolation extrapolation;
    };
    /// Reads how far the other `count - 1` lie behind the newest.
    BaselineFrames read_baselines(Decoder& decoder, Model* gaps, unsigned inertia, Sequence newest,
                                  std::size_t count) const;
    bool read_update(Decoder& decoder, SnapshotModels& learnt, Seat seat,
                     const BaselineFrames& from, ViewLayout::Cell* cells) const;

    const GameInfo& game_;
    const GameLayouts& layouts_;
    /// The players'.
    const ViewLayout& layout_;
    Epoch epoch_;
    Seat seats_;
    std::size_t index_mask_;
    std::optional<Sequence> newest_;
    ModelLearner learner_;
    std::vector<SnapshotFrame> frames_;
    /// Where a snapshot is decoded, so that a malformed one spoils nothing.
    SnapshotFrame incoming_;
    std::size_t last_index_ = 0;
    OwnerReport report_;
    Blob exact_state_;
    NoticeDecoder notices_;
    EntityDecoder entities_;
};

} // namespace surefoot::detail
