#include "interest/entity_deltas.hpp"

#include <utility>

namespace surefoot::detail {
namespace {

using Known = KnownEntities::Known;

void age(Known& known, Sequence now) {
    const Sequence passed = now - std::exchange(known.aged_at, now);
    const bool is_remembered = passed >= 0 && passed < snapshot_memory;
    known.sent = is_remembered ? known.sent << passed : 0;
    known.sent_newest = is_remembered ? known.sent_newest << passed : 0;
    known.waited = static_cast<std::uint16_t>(std::min(known.waited + 1, 0xffff));
}

/// Lower is more urgent. Waiting counts for more than distance, so that nothing starves.
float urgency(const EntityStore::Record& record, const Viewpoint& viewpoint, const Known& known) {
    constexpr float near = 1000; // centimetres
    const float distance =
        record.is_placed && !record.is_carried()
            ? std::sqrt(viewpoint.distance_squared(in_centimetres(record.committed.position)))
            : 0;
    const float waited = known.waited;
    return (near + distance) / (waited * waited);
}

/// Forgets those that have arrived, and puts those that are due in the context's `ranking`. Returns
/// how many of them have no baseline.
int rank_due(InterestContext& context, const Viewpoint& viewpoint, KnownEntities& entities,
             const SnapshotWriter& snapshot) {
    const auto copies = static_cast<int>(snapshot.copies_for_loss());
    int arrivals = 0;
    context.ranking.clear();
    std::erase_if(entities.stale(), [&](EntitySlot slot) {
        Known& known = entities[slot];
        age(known, snapshot.sequence());
        known.is_stale = known.is_known && (known.sent_newest & snapshot.acknowledged()) == 0;
        known.waited = known.is_stale ? known.waited : 0;
        if (known.is_stale && std::popcount(known.sent_newest & snapshot.in_flight()) < copies) {
            context.ranking.push_back(
                ranked(urgency(context.entities[slot], viewpoint, known), slot));
            arrivals += (known.sent & snapshot.acknowledged()) == 0 ? 1 : 0;
        }
        return !known.is_stale;
    });
    return arrivals;
}

} // namespace

void write_entity_deltas(InterestContext& context, const Viewpoint& viewpoint,
                         KnownEntities& entities, int bytes, Budget& budget,
                         SnapshotWriter& snapshot) {
    const int wanted_arrivals = rank_due(context, viewpoint, entities, snapshot);
    const float room =
        budget.room(bytes, static_cast<int>(context.ranking.size()), wanted_arrivals);
    const std::span<Rank> urgent =
        lowest(context.ranking, std::min(static_cast<std::size_t>(room) + 1, max_entity_updates));
    std::ranges::sort(urgent, {}, index_of);

    const Tick tick = context.history.tick();
    const std::size_t start = snapshot.size();
    int written = 0;
    int arrivals = 0;
    for (const Rank rank : urgent) {
        const EntitySlot slot = index_of(rank);
        const EntityStore::Record& record = context.entities[slot];
        const ViewLayout& layout = context.entities.layouts().of(record.type);
        if (!snapshot.has_room_before(start + static_cast<std::size_t>(bytes), layout)) {
            continue;
        }
        Known& known = entities[slot];
        Baselines from = snapshot.choose_baselines(known.sent, context.history.oldest());
        std::array<ViewLayout::Row, 3> rows;
        const std::array ticks{tick, from.newer_tick, from.older_tick};
        for (std::size_t i = 0; i < rows.size(); ++i) {
            std::copy_n(record.rows.at(ticks[i]), layout.width(), rows[i].begin());
            layout.conceal(rows[i].data(), known.audience);
        }
        from.newer = rows[1].data();
        from.older = rows[2].data();
        snapshot.add_entity(slot, record.type, rows[0].data(), from, tick - record.rested);
        known.sent |= 1U;
        known.sent_newest |= 1U;
        known.waited = 0;
        ++written;
        arrivals += from.newer_age == 0 ? 1 : 0;
    }
    budget.spent(snapshot.size() - start, written, arrivals);
}

} // namespace surefoot::detail
