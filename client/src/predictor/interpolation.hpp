#pragma once

#include "predictor/dead_reckoning.hpp"
#include "predictor/joined_game.hpp"
#include "wire/snapshot_reader.hpp"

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
    /// Two rows of one player, and where a moment lies between them. Past the last news, both are
    /// that.
    struct Span {
        const ViewLayout::Cell* from = nullptr;
        const ViewLayout::Cell* to = nullptr;
        double share = 0;
        /// The tick of the last news, if the moment is past it.
        std::optional<Tick> late_since{};
    };
    /// How a seat was last drawn, so that a change of mind can fade and need not jump.
    struct Shown {
        PlayerId player = PlayerId::none;
        /// On its path, which the offset is from.
        Body body{};
        Vec3 offset{};
        /// Set while its news is late.
        std::optional<DeadReckoning> reckoning{};
        /// Its recent speed along the path, once it has been drawn twice.
        std::optional<double> speed{};
        /// For how long the level has kept it from its path.
        double seconds_blocked = 0;
    };

    [[nodiscard]] std::optional<Span> span_at(Seat seat, TickTime when) const;
    [[nodiscard]] Capsule shape_of(PlayerId player, const void* state, TickTime when) const;
    [[nodiscard]] DeadReckoning reckon(Seat seat, const Span& span, const void* state) const;
    /// Fills in a state's visible fields, with the place on the player's path.
    void sample(Seat seat, const Span& span, TickTime when, void* state);
    /// Where the last frame would have had the player on their path, by what is known now.
    Position last_place_in_hindsight(Seat seat);
    /// Moves the picture toward the path, and returns how far from it that leaves it.
    Vec3 rejoin_path(Shown& shown, Position hindsight, const Body& body, Capsule shape,
                     const Sight& sight) const;

    const JoinedGame& joined_;
    const SnapshotReader& snapshots_;
    Sight last_sight_;
    std::vector<Shown> shown_;
    Blob states_;
    Blob scratch_;
    std::vector<RawRemote> remotes_;
};

} // namespace surefoot::detail
