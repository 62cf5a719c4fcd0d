#include "authority/interest.hpp"

#include <utility>

namespace surefoot::detail {
namespace {

constexpr int refreshes_per_second = 4;
/// About this many of the nearest players are in every snapshot.
constexpr std::size_t always_fresh = 20;
/// A player without a baseline costs about this many with one.
constexpr float arrival_cost = 3;

/// Non-negative floats sort as their bits do.
std::uint64_t ranked(float key, unsigned index) {
    return std::uint64_t{std::bit_cast<std::uint32_t>(key)} << 32U | index;
}
float key_of(std::uint64_t rank) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(rank >> 32U));
}
std::uint16_t index_of(std::uint64_t rank) { return static_cast<std::uint16_t>(rank); }

/// Moves the `count` lowest to the front, the highest of them last. Unlike `std::nth_element` it
/// has no branch on the data in its inner loop.
std::span<std::uint64_t> lowest(std::span<std::uint64_t> ranks, std::size_t count) {
    const auto kept = ranks.first(std::min(count, ranks.size()));
    std::size_t low = 0;
    std::size_t high = kept.empty() ? 0 : ranks.size();
    while (high - low > 1) {
        std::swap(ranks[(low + high) / 2], ranks[high - 1]);
        const std::uint64_t pivot = ranks[high - 1];
        std::size_t split = low;
        for (std::size_t i = low; i + 1 < high; ++i) {
            const std::uint64_t rank = std::exchange(ranks[i], ranks[split]);
            ranks[split] = rank;
            split += rank < pivot ? 1 : 0;
        }
        std::swap(ranks[split], ranks[high - 1]);
        if (split + 1 == kept.size()) {
            break;
        }
        (split < kept.size() ? low : high) = split < kept.size() ? split + 1 : split;
    }
    return kept;
}

float distance_squared(const Scene& scene, Slot a, Slot b) {
    const Vec3 between = scene.sighting(a).centimetres - scene.sighting(b).centimetres;
    return dot(between, between);
}

/// How many players one snapshot may bring up to date, if every client gets as many.
float share_of_updates(const Audience& audience) {
    constexpr float fewest = 24;
    const auto snapshots = static_cast<float>(audience.viewers * audience.options.snapshot_rate);
    return std::max(fewest,
                    static_cast<float>(audience.options.max_updates_per_second) / snapshots);
}

/// How many players a client may see: no more than can each be sent five times a second.
std::size_t view_size(const Audience& audience) {
    const float turns = std::max(1.0F, static_cast<float>(audience.options.snapshot_rate) / 5);
    const float served = always_fresh + (share_of_updates(audience) - always_fresh) * turns;
    return static_cast<std::size_t>(
        std::min(served, static_cast<float>(audience.options.max_visible)));
}

} // namespace

Seat seat_count(const ServerOptions& options) {
    const int visible = std::min(options.max_visible, options.max_players - 1);
    return static_cast<Seat>(visible + visible / 4 + 1);
}

Audience::Audience(const Scene& in_scene, const ServerOptions& in_options,
                   const std::function<bool(PlayerId, PlayerId)>& in_may_see)
    : scene(in_scene), options(in_options), may_see(in_may_see), wanted(options.max_players) {
    ranking.reserve(options.max_players + seat_count(options) + 1);
    entries.reserve(seat_count(options));
}

Interest::Interest(const ServerOptions& options, Slot viewer) : viewer_(viewer) {
    seats_.reserve(seat_count(options));
}

void Interest::rank_neighbours(Audience& audience) {
    const Scene& scene = audience.scene;
    const PlayerId self = scene.sighting(viewer_).player;
    const float limit = audience.options.view_distance * 100;
    for (float radius = std::min(search_radius_, limit);; radius = std::min(radius * 2, limit)) {
        audience.ranking.clear();
        scene.near(viewer_, radius, [&](Slot other) {
            const float distance = distance_squared(scene, viewer_, other);
            if (distance <= radius * radius && other != viewer_ &&
                (!audience.may_see || audience.may_see(self, scene.sighting(other).player))) {
                audience.ranking.push_back(ranked(distance, other));
            }
        });
        if (radius == limit || audience.ranking.size() >= view_size(audience)) {
            search_radius_ = radius;
            return;
        }
    }
}

void Interest::choose_view(Audience& audience) {
    rank_neighbours(audience);
    const auto max_visible = view_size(audience);
    const auto visible = lowest(audience.ranking, max_visible);
    if (visible.size() == max_visible) {
        search_radius_ = std::sqrt(key_of(visible.back())) * 1.2F + 100;
    }
    const auto nearest = lowest(visible, always_fresh);
    near_radius_ = nearest.empty() ? 0 : std::sqrt(key_of(nearest.back()));

    for (const std::uint64_t rank : visible) {
        audience.wanted[index_of(rank)] = true;
    }
    for (Occupant& seat : seats_) {
        if (seat.use == Use::taken && !audience.wanted[seat.slot]) {
            seat = {.use = Use::leaving};
        } else if (seat.use == Use::taken) {
            audience.wanted[seat.slot] = false;
        }
    }
    seats_.resize(seat_count(audience.options));
    auto vacancy = seats_.begin();
    for (const std::uint64_t rank : visible) {
        const Slot slot = index_of(rank);
        vacancy = std::find_if(vacancy, seats_.end(),
                               [](const Occupant& seat) { return seat.use == Use::free; });
        if (audience.wanted[slot] && vacancy != seats_.end()) {
            *vacancy = {0, audience.scene.sighting(slot).player, slot, 0, Use::taken};
        }
        audience.wanted[slot] = false;
    }
    while (!seats_.empty() && seats_.back().use == Use::free) {
        seats_.pop_back();
    }
}

void Interest::age_seats(const Scene& scene, std::uint64_t acknowledged) {
    for (Occupant& seat : seats_) {
        seat.sent <<= 1U;
        seat.waited = static_cast<std::uint8_t>(std::min(seat.waited + 1, 255));
        if (seat.use == Use::taken && scene.sighting(seat.slot).player != seat.player) {
            seat = {.use = Use::leaving};
        } else if (seat.use == Use::leaving &&
                   ((seat.sent & acknowledged) != 0 || seat.waited == 255)) {
            // On a link too slow for acknowledgements to count, it has been said often enough.
            seat = {};
        }
    }
}

/// Sets bit 0 of `sent` for the players and departures that this snapshot should have.
void Interest::mark_urgent(Audience& audience, std::uint64_t acknowledged) {
    // Lower is more urgent: first the near, then the starving, then by distance over waiting time.
    const int starving = std::max(2, audience.options.snapshot_rate / 3);
    const float near = near_radius_ * near_radius_;
    int arrivals = 0;
    audience.ranking.clear();
    for (unsigned index = 0; index < seats_.size(); ++index) {
        Occupant& seat = seats_[index];
        if (seat.use == Use::taken) {
            const float distance = distance_squared(audience.scene, viewer_, seat.slot);
            const float waited = seat.waited;
            // With a small budget even the near must take turns with those who waited longest.
            const float overdue = waited - static_cast<float>(starving);
            const float key_if_near = distance / ((near + 1) * waited * 4);
            const float key_if_far = 2 + distance / waited;
            const std::array keys{key_if_far, key_if_near};
            const float key = overdue > 0 ? 1 / overdue : keys[distance <= near ? 1 : 0];
            audience.ranking.push_back(ranked(key, index));
            arrivals += (seat.sent & acknowledged) == 0 ? 1 : 0;
        } else if (seat.use == Use::leaving) {
            seat.sent |= 1U;
        }
    }
    const auto visible = static_cast<float>(audience.ranking.size());
    const float dearness =
        1 + (arrival_cost - 1) * static_cast<float>(arrivals) / std::max(visible, 1.0F);
    const float room = std::min(0.9F * static_cast<float>(audience.options.snapshot_budget_bytes) /
                                    (bytes_per_player_ * dearness),
                                share_of_updates(audience));
    const std::span<std::uint64_t> urgent =
        room >= visible ? audience.ranking
                        : lowest(audience.ranking, static_cast<std::size_t>(room) + 1);
    for (const std::uint64_t rank : urgent) {
        seats_[index_of(rank)].sent |= 1U;
    }
}

/// Lists the marked seats with their baselines, all before any is coded so that they are fetched
/// side by side.
void Interest::list_entries(Audience& audience, const SnapshotWriter& snapshot) const {
    const Scene& scene = audience.scene;
    std::size_t count = 0;
    audience.ranking.resize(seats_.size() + 1);
    for (std::size_t index = 0; index < seats_.size(); ++index) {
        audience.ranking[count] = index;
        count += seats_[index].sent & 1U;
    }
    audience.entries.clear();
    for (const std::uint64_t index : std::span(audience.ranking).first(count)) {
        const Occupant& seat = seats_[index];
        Baselines from = snapshot.choose_baselines(seat.sent, scene.oldest());
        from.newer = scene.row(from.newer_tick, seat.slot);
        from.older = scene.row(from.older_tick, seat.slot);
        prefetch_all(std::span(from.newer, scene.row_width()));
        prefetch_all(std::span(from.older, scene.row_width()));
        audience.entries.emplace_back(static_cast<Seat>(index), from);
    }
}

void Interest::write(Audience& audience, SnapshotWriter& snapshot) {
    const Scene& scene = audience.scene;
    age_seats(scene, snapshot.acknowledged());
    if (--snapshots_to_refresh_ <= 0) {
        choose_view(audience);
        snapshots_to_refresh_ = audience.options.snapshot_rate / refreshes_per_second;
    }
    mark_urgent(audience, snapshot.acknowledged());

    list_entries(audience, snapshot);

    const std::size_t start = snapshot.size();
    const std::size_t end =
        start + static_cast<std::size_t>(audience.options.snapshot_budget_bytes);
    float cost = 0;
    for (const auto& [index, from] : audience.entries) {
        Occupant& seat = seats_[index];
        if (!snapshot.has_room_before(end)) {
            seat.sent &= ~std::uint64_t{1};
        } else if (seat.use == Use::leaving) {
            snapshot.add_departure(index);
        } else {
            snapshot.add_player(index, scene.row(scene.tick(), seat.slot), from);
            seat.waited = 0;
            cost += from.newer_age == 0 ? arrival_cost : 1;
        }
    }
    if (cost > 0) {
        const float measured = static_cast<float>(snapshot.size() - start) / cost;
        bytes_per_player_ += (std::max(measured, 0.5F) - bytes_per_player_) / 4;
    }
}

} // namespace surefoot::detail
