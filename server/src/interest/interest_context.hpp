#pragma once

#include "authority/snapshot_history.hpp"
#include "interest/ranking.hpp"
#include "wire/snapshot.hpp"

#include <surefoot/server.hpp>

namespace surefoot::detail {

/// Where one client looks from.
struct Viewpoint {
    PlayerId player = PlayerId::none;
    /// In centimetres.
    Vec3 place;

    [[nodiscard]] float distance_squared(Vec3 centimetres) const {
        return dot(centimetres - place, centimetres - place);
    }
};

/// What all of a server's viewers share: the rules, and room to work in.
struct InterestContext {
    const SnapshotHistory& history;
    const ServerOptions& options;
    /// Empty while everyone may see everyone.
    std::function<bool(PlayerId viewer, PlayerId other)> may_see{};
    /// How many clients there are.
    int viewers = 1;

    std::vector<Rank> ranking{};
    /// By slot.
    std::vector<bool> wanted{};
    std::vector<std::pair<Seat, Baselines>> entries{};
    std::vector<ViewLayout::Cell> baseline_rows{};
};

/// A context with all the room that it will need.
InterestContext make_interest_context(const SnapshotHistory& history, const ServerOptions& options);

} // namespace surefoot::detail
