#pragma once

#include "predictor/joined_game.hpp"
#include "wire/snapshot.hpp"

#include <surefoot/client.hpp>

namespace surefoot::detail {

/// Where the other players are drawn. It works only when asked, so a bot pays nothing for it.
class Interpolation {
public:
    Interpolation(const JoinedGame& joined, const SnapshotReader& snapshots)
        : joined_(joined), snapshots_(snapshots) {}

    /// The list lasts until the next call.
    std::span<const RawRemote> draw(const Sight& sight, const ClientSwitches& switches);

private:
    /// Two rows of one player, and where a moment lies between or beyond them.
    struct Span {
        const ViewLayout::Cell* from = nullptr;
        const ViewLayout::Cell* to = nullptr;
        double share = 0;
        bool extrapolated = false;
    };
    /// How a seat was last drawn, so that a change of mind can fade and need not jump.
    struct Shown {
        PlayerId player = PlayerId::none;
        Body body;
        bool extrapolated = false;
        Vec3 offset;
    };

    [[nodiscard]] std::optional<Span> span_at(Seat seat, TickTime when) const;
    Vec3 smoothing_offset(Seat seat, const Span& span, const Body& body, const Sight& sight);

    const JoinedGame& joined_;
    const SnapshotReader& snapshots_;
    Sight last_sight_;
    std::vector<Shown> shown_;
    Blob states_;
    Blob scratch_;
    std::vector<RawRemote> remotes_;
};

} // namespace surefoot::detail
