#include "interest/deltas.hpp"

namespace surefoot::detail {
namespace {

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
        from.newer = room;
        room = std::copy_n(history.row(from.newer_tick, seat.slot), width, room);
        from.older = room;
        room = std::copy_n(history.row(from.older_tick, seat.slot), width, room);
        context.entries.emplace_back(static_cast<Seat>(index), from);
    }
}

} // namespace

void write_deltas(InterestContext& context, Seats& seats, int bytes, Budget& budget,
                  SnapshotWriter& snapshot) {
    gather_baselines(context, seats, snapshot);
    const SnapshotHistory& history = context.history;
    const std::size_t start = snapshot.size();
    int players = 0;
    int arrivals = 0;
    for (const auto& [index, from] : context.entries) {
        Seats::Occupant& seat = seats.all()[index];
        if (!snapshot.has_room_before(start + static_cast<std::size_t>(bytes))) {
            seat.sent &= ~std::uint64_t{1};
        } else if (seat.use == Seats::Use::leaving) {
            snapshot.add_departure(index);
        } else {
            snapshot.add_player(index, history.row(history.tick(), seat.slot), from);
            seat.waited = 0;
            ++players;
            arrivals += from.newer_age == 0 ? 1 : 0;
        }
    }
    budget.spent(snapshot.size() - start, players, arrivals);
}

} // namespace surefoot::detail
