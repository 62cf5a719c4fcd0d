#include "interest/deltas.hpp"

#include "game/prefetch.hpp"

#include <utility>

namespace surefoot::detail {
namespace {

/// Baselines that were sent with other fields concealed are of no use.
void follow_teams(const SnapshotHistory& history, const Viewpoint& viewpoint, Seats& seats) {
    for (Seats::Occupant& seat : seats.all()) {
        const FieldAudience now = viewpoint.is_on(history.sighting(seat.slot).team)
                                      ? FieldAudience::team
                                      : FieldAudience::everyone;
        if (seat.use == Seats::Use::taken && std::exchange(seat.audience, now) != now) {
            seat.sent &= 1U;
        }
    }
}

/// Listed first, because a CPU cannot foresee which seats are due.
std::span<Seat> list_due(InterestContext& context, std::span<const Seats::Occupant> all) {
    const std::span<Seat> due = context.due_seats;
    std::size_t count = 0;
    for (std::size_t index = 0; index < all.size(); ++index) {
        due[count] = static_cast<Seat>(index);
        count += all[index].sent & 1U;
    }
    return due.first(count);
}

/// Finds all of them before any is coded, so that the CPU fetches their rows side by side.
void choose_unusual_baselines(InterestContext& context, std::span<const Seats::Occupant> all,
                              std::span<const Seat> due, std::uint64_t usual_snapshots,
                              const SnapshotWriter& snapshot) {
    const std::span<Seat> unusual = context.listed_seats;
    std::size_t count = 0;
    for (const Seat index : due) {
        unusual[count] = index;
        count += (~all[index].sent & usual_snapshots) != 0 ? 1 : 0;
    }
    const SnapshotHistory& history = context.history;
    const Tick oldest = history.oldest();
    for (const Seat index : unusual.first(count)) {
        Baselines& from = context.baselines[index];
        snapshot.choose_baselines(all[index].sent, oldest, from);
        for (const Tick tick : {from.ticks[0], from.ticks[1]}) {
            const ViewLayout::Cell* row = history.row(tick, all[index].slot);
            prefetch(row);
            prefetch(row + history.layout().fields());
        }
    }
}

/// A mask like `Occupant::sent`.
std::uint64_t snapshots_of(const Baselines& baselines) {
    std::uint64_t mask = 0;
    for (const unsigned age : baselines.ages) {
        mask |= std::uint64_t{1} << age;
    }
    return mask;
}

} // namespace

std::span<const Seat> write_deltas(InterestContext& context, const Viewpoint& viewpoint,
                                   Seats& seats, int bytes, Budget& budget,
                                   SnapshotWriter& snapshot) {
    const SnapshotHistory& history = context.history;
    const ViewLayout& layout = history.layout();
    if (layout.has_secrets()) {
        follow_teams(history, viewpoint, seats);
    }
    const std::size_t start = snapshot.size();
    context.deltas.begin_snapshot();
    const SharedDeltas::Kind usual(history.tick(), snapshot.begin_players(history.oldest()));
    const bool has_usual = usual.baselines().ages[0] != 0;
    const std::uint64_t usual_snapshots = snapshots_of(usual.baselines());
    const std::span<Seat> due = list_due(context, seats.all());
    choose_unusual_baselines(context, seats.all(), due, usual_snapshots, snapshot);

    std::size_t players = 0;
    int arrivals = 0;
    for (const Seat index : due) {
        Seats::Occupant& seat = seats.all()[index];
        context.coming.fetch_some();
        if (!snapshot.has_room_before(start + static_cast<std::size_t>(bytes), layout)) {
            seat.sent &= ~std::uint64_t{1};
            continue;
        }
        if (seat.use == Seats::Use::leaving) {
            snapshot.add_departure(index);
            continue;
        }
        if (has_usual && (~seat.sent & usual_snapshots) == 0) {
            snapshot.add_usual_update(index, context.deltas.find(seat.slot, usual, seat.audience));
        } else if (const Baselines& from = context.baselines[index];
                   has_usual && from.ages[0] != 0) {
            const SeenRows rows(history, seat.slot, from, seat.audience);
            snapshot.add_update(index, from, rows.from, rows.newest);
        } else {
            ViewLayout::Row copy; // only what is written is read
            const ViewLayout::Cell* row = history.row(history.tick(), seat.slot);
            snapshot.add_arrival(index, layout.copy_for(seat.audience, row, copy.data()));
            ++arrivals;
        }
        due[players++] = index;
    }
    budget.spent(snapshot.size() - start, static_cast<int>(players), arrivals);
    return due.first(players);
}

} // namespace surefoot::detail
