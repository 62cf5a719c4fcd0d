#pragma once

#include "interest/budget.hpp"
#include "interest/relevance.hpp"
#include "interest/seats.hpp"

namespace surefoot::detail {

/// What one client sees of one level, and its stream of snapshots.
class Viewer {
public:
    Viewer(const GameInfo& game, const InterestContext& context, Epoch epoch, Tick now, Slot slot,
           int tick_rate);

    /// Takes in what an input packet says about the snapshots and the clock.
    void hear(const InputPacket& packet, const InputTiming& timing);
    /// Whether a snapshot is due after so many more ticks.
    bool is_due_after(int ticks, const ServerOptions& options);
    /// Chooses whom to send, and writes a snapshot. `state` is the owner's confirmed one.
    std::optional<Bytes> write(InterestContext& context, const Viewpoint& viewpoint,
                               OwnerReport report, const void* state, std::span<std::byte> out);

    [[nodiscard]] const Seats& seats() const { return seats_; }
    [[nodiscard]] const SnapshotWriter& snapshots() const { return snapshots_; }

private:
    void mark_urgent(InterestContext& context, const Viewpoint& viewpoint, int bytes);

    int tick_rate_;
    /// Gains the snapshot rate each tick, and pays the tick rate for each snapshot.
    int credit_;
    int snapshots_to_search_ = 0;
    std::optional<InputTiming> timing_;
    Relevance relevance_;
    Budget budget_;
    Seats seats_;
    SnapshotWriter snapshots_;
};

} // namespace surefoot::detail
