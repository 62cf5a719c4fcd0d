#pragma once

#include "predictor/joined_game.hpp"
#include "wire/snapshot_reader.hpp"

namespace surefoot::detail {

/// The pushes of the other players. For each tick the client picks the snapshot that it is drawing
/// and tells the server, which pushes it from the same positions.
class Neighbours {
public:
    struct Choice {
        Sequence snapshot = 0;
        /// How long before the pushed tick it is; 0 leaves the choice to the server.
        ContactLag lag = 0;
    };

    Neighbours(const JoinedGame& joined, const SnapshotReader& snapshots)
        : joined_(joined), snapshots_(snapshots), state_(joined.game.state.defaults) {}

    /// How many snapshots a replay may need.
    static std::size_t snapshots_needed(const JoinedGame& joined);

    /// The snapshot for a new tick, while the others are drawn at `drawn`.
    Choice choose(Tick tick, TickTime drawn);
    /// The push that the server will give on `tick` to a body that was `own` on the tick before.
    Vec3 push(Tick tick, Choice choice, const void* own);

private:
    const JoinedGame& joined_;
    const SnapshotReader& snapshots_;
    /// The server lets no choice go back before the last.
    Tick last_chosen_;
    Blob state_;
};

} // namespace surefoot::detail
