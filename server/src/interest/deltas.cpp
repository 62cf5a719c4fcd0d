#include "interest/deltas.hpp"

#include <utility>

namespace surefoot::detail {
namespace {

FieldAudience audience_of(const Seats::Occupant& seat) {
    return seat.is_teammate ? FieldAudience::team : FieldAudience::everyone;
}

/// Copies all baselines before any is coded, so that the CPU waits for them side by side.
void gather_baselines(InterestContext& context, const Seats& seats,
                      const SnapshotWriter& snapshot) {
    const SnapshotHistory& history = context.history;
    const std::size_t width = history.layout().width();
    std::size_t count = 0;
    context.ranking.resize(seats.all().size() + 1);
    for (std::size_t index = 0; index < seats.all().size(); ++index) {
        context.ranking[count] = index;
        count += seats.all()[index].sent & 1U;
    }
    context.entries.clear();
    ViewLayout::Cell* room = context.baseline_rows.data();
    for (const Rank index : std::span(context.ranking).first(count)) {
        const Seats::Occupant& seat = seats.all()[index];
        Baselines from = snapshot.choose_baselines(seat.sent, history.oldest());
        for (const auto& [tick, row] :
             {std::pair(from.newer_tick, &from.newer), std::pair(from.older_tick, &from.older)}) {
            std::copy_n(history.row(tick, seat.slot), width, room);
            history.layout().conceal(room, audience_of(seat));
            *row = std::exchange(room, room + width);
        }
        context.entries.emplace_back(static_cast<Seat>(index), from);
    }
}

/// Baselines that were sent with other fields concealed are of no use.
void follow_teams(const SnapshotHistory& history, const Viewpoint& viewpoint, Seats& seats) {
    for (Seats::Occupant& seat : seats.all()) {
        if (seat.use == Seats::Use::taken &&
            seat.is_teammate != viewpoint.is_on(history.sighting(seat.slot).team)) {
            seat.is_teammate = !seat.is_teammate;
            seat.sent &= 1U;
        }
    }
}

} // namespace

void write_deltas(InterestContext& context, const Viewpoint& viewpoint, Seats& seats, int bytes,
                  Budget& budget, SnapshotWriter& snapshot) {
    const SnapshotHistory& history = context.history;
    const ViewLayout& layout = history.layout();
    if (layout.has_secrets()) {
        follow_teams(history, viewpoint, seats);
    }
    gather_baselines(context, seats, snapshot);
    const std::size_t start = snapshot.size();
    int players = 0;
    int arrivals = 0;
    for (const auto& [index, from] : context.entries) {
        Seats::Occupant& seat = seats.all()[index];
        if (!snapshot.has_room_before(start + static_cast<std::size_t>(bytes), layout)) {
            seat.sent &= ~std::uint64_t{1};
        } else if (seat.use == Seats::Use::leaving) {
            snapshot.add_departure(index);
        } else {
            ViewLayout::Row concealed;
            const ViewLayout::Cell* row = history.row(history.tick(), seat.slot);
            if (layout.has_secrets()) {
                std::copy_n(row, layout.width(), concealed.begin());
                layout.conceal(concealed.data(), audience_of(seat));
                row = concealed.data();
            }
            snapshot.add_player(index, row, from);
            seat.waited = 0;
            ++players;
            arrivals += from.newer_age == 0 ? 1 : 0;
        }
    }
    budget.spent(snapshot.size() - start, players, arrivals);
}

} // namespace surefoot::detail
