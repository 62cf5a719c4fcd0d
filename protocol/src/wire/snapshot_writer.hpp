#pragma once

#include "wire/agreed_models.hpp"
#include "wire/entity_codec.hpp"
#include "wire/notice_codec.hpp"
#include "wire/row_codec.hpp"
#include "wire/snapshot.hpp"

namespace surefoot::detail {

/// The server's end of one client's snapshots.
class SnapshotWriter {
public:
    SnapshotWriter(const GameInfo& game, const GameLayouts& layouts, Epoch epoch, Sequence first);

    void acknowledge(SnapshotAck ack);

    /// Starts the next snapshot. `state` is the owner's confirmed one.
    void begin(const OwnerReport& report, const void* state, std::span<std::byte> out);
    /// Bit N is set if the client is known to have the snapshot N before this one.
    [[nodiscard]] std::uint64_t acknowledged() const { return acknowledged_; }
    [[nodiscard]] bool has_base() const { return base_age_ != 0; }
    [[nodiscard]] Sequence sequence() const { return sequence_; }
    /// Whether the client has acknowledged this snapshot or a later one.
    [[nodiscard]] bool has_news_of(Sequence sequence) const {
        return newest_acknowledged_ >= sequence;
    }
    /// Whether it is known to have this one.
    [[nodiscard]] bool has_arrived(Sequence sequence) const {
        return sequence_ - sequence < snapshot_memory &&
               (acknowledged_ >> (sequence_ - sequence) & 1U) != 0;
    }
    /// In how many snapshots to put news, so that at the recent loss it seldom waits a round trip.
    [[nodiscard]] unsigned copies_for_loss() const;

    // A snapshot has its notices, then its players, then its entities.

    /// False if it does not fit.
    bool add_notice(NoticeNumber number, NoticeHeader header, Bytes body) {
        return notices_.add(encoder_, part_from(first_notice_model_), number, header, body);
    }
    /// Returns the usual baselines: the best for a player who is in every snapshot. None is older
    /// than `oldest`. Seats must then be added in rising order.
    Baselines begin_players(Tick oldest);
    void add_usual_update(Seat seat, std::span<const CodeWord> row);
    /// The best two baselines among the snapshots in `holding`, a mask like `acknowledged`.
    void choose_baselines(std::uint64_t holding, Tick oldest, Baselines& chosen) const {
        best_baselines(holding, oldest, 2, chosen);
    }
    void add_update(Seat seat, const Baselines& baselines, const BaselineRows& from,
                    const ViewLayout::Cell* row);
    void add_arrival(Seat seat, const ViewLayout::Cell* row);
    void add_departure(Seat seat);
    /// Slots must be added in rising order.
    void add_entity(const EntityEntry& entry);
    [[nodiscard]] std::size_t size() const { return encoder_.size(); }
    /// Whether to add another entry to a snapshot that should end at `size`. If so, even the
    /// largest entry still fits in the packet.
    [[nodiscard]] bool has_room_before(std::size_t size, const ViewLayout& of_entry) const {
        const std::size_t largest_entry = 24 + 9 * of_entry.width();
        return encoder_.size() < std::min(size, max_unreliable_bytes - largest_entry);
    }
    std::optional<Bytes> finish();

    [[nodiscard]] Epoch epoch() const { return epoch_; }
    [[nodiscard]] std::span<const Model> agreed_models() const { return teacher_.agreed().models; }

private:
    [[nodiscard]] std::size_t index(unsigned age) const {
        return static_cast<std::size_t>(sequence_ - age) % snapshot_memory;
    }
    void best_baselines(std::uint64_t holding, Tick oldest, std::size_t count,
                        Baselines& chosen) const;
    enum class Part : std::uint8_t { notices, players, entities, end };
    /// Ends the parts before this one.
    void move_on_to(Part part);
    void add_unusual(Seat seat, unsigned kind);
    [[nodiscard]] SnapshotPart part_from(std::size_t first_model) const {
        return {models_ + first_model, inertia_, sequence_, base_age_, ticks_[index(0)]};
    }

    const GameInfo& game_;
    const GameLayouts& layouts_;
    /// The players'.
    const ViewLayout& layout_;
    Epoch epoch_;
    Sequence first_;
    Sequence sequence_;
    std::uint64_t acknowledged_ = 0;
    Sequence newest_acknowledged_;
    std::array<Tick, snapshot_memory> ticks_{};
    std::size_t first_notice_model_;
    std::size_t first_entity_model_;
    ModelTeacher teacher_;

    Encoder encoder_{{}};
    Model* models_ = nullptr;
    unsigned inertia_ = 0;
    unsigned base_age_ = 0;
    Part part_ = Part::end;
    unsigned next_place_ = 0;
    NoticeEncoder notices_;
};

} // namespace surefoot::detail
