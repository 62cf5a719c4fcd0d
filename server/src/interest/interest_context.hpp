#pragma once

#include "authority/snapshot_history.hpp"
#include "game/prefetch.hpp"
#include "interest/ranking.hpp"
#include "interest/shared_deltas.hpp"
#include "objects/entity_store.hpp"
#include "wire/snapshot_writer.hpp"

#include <surefoot/server.hpp>

namespace surefoot::detail {

inline Vec3 in_centimetres(Position place) { return (place - Position{}) * 100; }

/// Where one client looks from.
struct Viewpoint {
    PlayerId player = PlayerId::none;
    /// In centimetres.
    Vec3 place;
    TeamId team = TeamId::none;

    [[nodiscard]] float distance_squared(Vec3 centimetres) const {
        return dot(centimetres - place, centimetres - place);
    }
    [[nodiscard]] bool is_on(TeamId other) const { return team == other && team != TeamId::none; }
};

/// Seats are ranked this many at a time, which compilers turn into vector instructions.
inline constexpr std::size_t seat_lanes = 8;
using SeatLanes = std::array<float, seat_lanes>;

struct SeatPlaces {
    /// In centimetres, for each axis.
    std::array<SeatLanes, 3> place;
    /// All ones, or 0.
    std::array<SeatRank, seat_lanes> is_taken;
};

/// What all of a server's viewers share: the rules, and room to work in.
struct InterestContext {
    const SnapshotHistory& history;
    const EntityStore& entities;
    const ServerOptions& options;
    SharedDeltas deltas;
    /// Empty while everyone may see everyone.
    std::function<bool(PlayerId viewer, PlayerId other)> may_see{};
    std::function<bool(PlayerId viewer, EntityId entity)> may_see_entity{};
    /// How many clients there are.
    int viewers = 1;

    std::vector<Rank> ranking{};
    /// By slot.
    std::vector<std::uint8_t> wanted{};
    std::vector<SeatPlaces> seat_places{};
    std::vector<SeatRank> seat_ranks{};
    std::vector<Seat> due_seats{};
    /// Room for any other list of seats.
    std::vector<Seat> listed_seats{};
    std::vector<Baselines> baselines{};
    /// The next viewer's memory.
    PrefetchQueue coming{};
};

/// A context with all the room that it will need.
InterestContext make_interest_context(const SnapshotHistory& history, const EntityStore& entities,
                                      const ServerOptions& options);

} // namespace surefoot::detail
