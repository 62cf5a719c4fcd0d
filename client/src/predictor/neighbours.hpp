#pragma once

#include "predictor/venue.hpp"
#include "wire/snapshot.hpp"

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

    Neighbours(const Venue& venue, const SnapshotReader& snapshots)
        : venue_(venue), snapshots_(snapshots), state_(venue.game.state.defaults) {}

    /// The snapshot for a new tick, while the others are drawn at `drawn`.
    Choice choose(Tick tick, TickTime drawn);
    /// The push that the server will give on `tick` to a body that was `own` on the tick before.
    Vec3 push(Tick tick, Choice choice, const void* own);
    /// Fetches the rows of the last tick's snapshot and the one after, between which the next
    /// chooses.
    void prefetch_chosen(Choice last) const;

private:
    const Venue& venue_;
    const SnapshotReader& snapshots_;
    /// The server lets no choice go back before the last.
    Tick last_chosen_;
    Blob state_;
};

} // namespace surefoot::detail
