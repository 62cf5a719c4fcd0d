#include "interest/viewer.hpp"

#include "interest/deltas.hpp"
#include "interest/priority.hpp"

#include <utility>

namespace surefoot::detail {
namespace {

constexpr int searches_per_second = 4;

} // namespace

InterestContext make_interest_context(const SnapshotHistory& history,
                                      const ServerOptions& options) {
    InterestContext context{history, options};
    context.ranking.reserve(options.max_players + seat_count(options) + 1);
    context.wanted.resize(options.max_players);
    context.entries.reserve(seat_count(options));
    context.baseline_rows.resize(2 * history.layout().width() * seat_count(options));
    return context;
}

Viewer::Viewer(const GameInfo& game, const InterestContext& context, Epoch epoch, Tick now,
               Slot slot, int tick_rate)
    : tick_rate_(tick_rate),
      // Clients take turns, so that every tick sends about as many snapshots.
      credit_(static_cast<int>((now.number + slot) * context.options.snapshot_rate % tick_rate)),
      seats_(context.options), snapshots_(game, context.history.layout(), epoch, now.number) {}

void Viewer::hear(const InputPacket& packet, const InputTiming& timing) {
    snapshots_.acknowledge(packet.ack);
    if (packet.first_copy) {
        timing_ = timing;
    }
}

bool Viewer::is_due_after(int ticks, const ServerOptions& options) {
    const int credit = credit_ + ticks * options.snapshot_rate;
    credit_ = credit % tick_rate_;
    return credit >= tick_rate_;
}

/// Sets bit 0 of `sent` for the players and departures that this snapshot should have.
void Viewer::mark_urgent(InterestContext& context, const Viewpoint& viewpoint, int bytes) {
    int arrivals = 0;
    for (Seats::Occupant& seat : seats_.all()) {
        arrivals +=
            seat.use == Seats::Use::taken && (seat.sent & snapshots_.acknowledged()) == 0 ? 1 : 0;
        seat.sent |= seat.use == Seats::Use::leaving ? 1U : 0U;
    }
    rank_by_urgency(context, viewpoint, relevance_.near_radius(), seats_);
    const auto visible = static_cast<int>(context.ranking.size());
    const float room = budget_.room(context, bytes, visible, arrivals);
    const std::span<Rank> urgent =
        room >= static_cast<float>(visible)
            ? context.ranking
            : lowest(context.ranking, static_cast<std::size_t>(room) + 1);
    for (const Rank rank : urgent) {
        seats_.all()[index_of(rank)].sent |= 1U;
    }
}

std::optional<Bytes> Viewer::write(InterestContext& context, const Viewpoint& viewpoint,
                                   OwnerReport report, const void* state,
                                   std::span<std::byte> out) {
    report.timing = std::exchange(timing_, std::nullopt);
    snapshots_.begin(report, state, out);
    seats_.age(context.history, snapshots_.acknowledged());
    if (--snapshots_to_search_ <= 0) {
        seats_.assign(context, relevance_.find(context, viewpoint));
        snapshots_to_search_ = context.options.snapshot_rate / searches_per_second;
    }
    const int bytes = context.options.snapshot_budget_bytes;
    mark_urgent(context, viewpoint, bytes);
    write_deltas(context, seats_, bytes, budget_, snapshots_);
    return snapshots_.finish();
}

} // namespace surefoot::detail
