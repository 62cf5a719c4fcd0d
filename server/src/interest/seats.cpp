#include "interest/seats.hpp"

#include <utility>

namespace surefoot::detail {

Seat seat_count(const ServerOptions& options) {
    const int visible =
        std::min(options.max_visible, options.max_players - (options.max_spectators > 0 ? 0 : 1));
    return static_cast<Seat>(visible + visible / 4 + 1);
}

Seats::Census Seats::begin_snapshot(const SnapshotHistory& history, std::uint64_t acknowledged) {
    const bool may_have_left = std::exchange(checked_, history.tick()) < history.last_departure();
    for (Occupant& seat : std::span(seats_).first(may_have_left ? seats_.size() : 0)) {
        if (seat.use == Use::taken && history.sighting(seat.slot).player != seat.player) {
            seat = {.use = Use::leaving};
        }
    }
    Census census;
    for (Occupant& seat : seats_) {
        const int is_taken = int{seat.use == Use::taken};
        const std::uint64_t sent = seat.sent << 1U | std::uint64_t{seat.use != Use::free};
        const int is_known = int{(sent & acknowledged) != 0};
        seat.sent = sent;
        census.taken += is_taken;
        census.arrivals += is_taken & ~is_known;
        // On a link too slow for acknowledgements to count, a departure is said often enough.
        if (((is_known | static_cast<int>(sent >> 63U)) & ~is_taken) != 0) {
            seat = {};
        }
    }
    return census;
}

std::span<const Seat> Seats::assign(InterestContext& context, std::span<const Rank> visible) {
    for (const Rank rank : visible) {
        context.wanted[index_of(rank)] = 1;
    }
    for (Occupant& seat : seats_) {
        if (seat.use == Use::taken && (context.wanted[seat.slot] == 0 ||
                                       context.history.sighting(seat.slot).player != seat.player)) {
            seat = {.use = Use::leaving};
        } else if (seat.use == Use::taken) {
            context.wanted[seat.slot] = 0;
        }
    }
    seats_.resize(seat_count(context.options));
    auto vacancy = seats_.begin();
    std::size_t newcomers = 0;
    for (const Rank rank : visible) {
        const Slot slot = index_of(rank);
        if (std::exchange(context.wanted[slot], 0) == 0) {
            continue;
        }
        vacancy = std::find_if(vacancy, seats_.end(),
                               [](const Occupant& seat) { return seat.use == Use::free; });
        if (vacancy != seats_.end()) {
            *vacancy = {0, context.history.sighting(slot).player, slot, Use::taken};
            context.listed_seats[newcomers++] = static_cast<Seat>(vacancy - seats_.begin());
        }
    }
    while (!seats_.empty() && seats_.back().use == Use::free) {
        seats_.pop_back();
    }
    return std::span(context.listed_seats).first(newcomers);
}

} // namespace surefoot::detail
