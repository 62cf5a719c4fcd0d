#pragma once

// The two walks over all players that cost the most. By a player's next turn a thousand others have
// pushed their memory out of the cache, so these ask for it a little ahead.

#include "authority/players.hpp"
#include "collision/cache_prefetch.hpp"

namespace surefoot::detail {

/// Fetches what an input packet goes into, in the time that it takes to decode.
inline void fetch_for_inputs(const Players& players, Slot slot) {
    if (const Viewer* viewer = players.viewers.find(slot)) {
        prefetch(viewer, 3 * cache_line_bytes);
    }
    if (const Timeline* timeline = players.timelines.find(slot)) {
        prefetch(timeline, 2 * cache_line_bytes);
    }
}

/// Calls `visit(timeline)` for each that runs. It may add players.
template <class Visit> void walk_timelines(Players& players, Visit visit) {
    players.for_each([&](Slot slot) {
        prefetch_all(players.timelines.memory_of(slot + 4U));
        if (Timeline* later = players.timelines.find(slot + 2U)) {
            prefetch_summary(later->cache());
            prefetch_all(later->confirmed_bytes());
        }
        if (Timeline* next = players.timelines.find(slot + 1U)) {
            prefetch_triangles(next->cache());
        }
        if (Timeline* timeline = players.running_timeline(slot)) {
            visit(*timeline);
        }
    });
}

/// Calls `visit(slot)` for each of these slots, which have viewers.
template <class Visit>
void walk_viewers(Players& players, InterestContext& context, std::span<const Slot> slots,
                  Visit visit) {
    for (std::size_t index = 0; index < slots.size(); ++index) {
        context.coming.clear();
        if (index + 2 < slots.size()) {
            context.coming.add(players.viewers.memory_of(slots[index + 2]));
            context.coming.add(players.timelines.memory_of(slots[index + 2]));
            context.coming.add(players.connections.memory_of(slots[index + 2]));
            const Viewer& next = players.viewers[slots[index + 1]];
            context.coming.add(next.seats().all());
            context.coming.add(next.priority().guesses(next.seats().all().size()));
            context.coming.add(next.snapshots().agreed_models());
        }
        visit(slots[index]);
        context.coming.fetch_rest();
    }
}

} // namespace surefoot::detail
