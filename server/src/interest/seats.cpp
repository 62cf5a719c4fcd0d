#include "interest/seats.hpp"

namespace surefoot::detail {

Seat seat_count(const ServerOptions& options) {
    const int visible =
        std::min(options.max_visible, options.max_players - (options.max_spectators > 0 ? 0 : 1));
    return static_cast<Seat>(visible + visible / 4 + 1);
}

void Seats::age(const SnapshotHistory& history, std::uint64_t acknowledged) {
    for (Occupant& seat : seats_) {
        seat.sent <<= 1U;
        seat.waited = static_cast<std::uint8_t>(std::min(seat.waited + 1, 255));
        if (seat.use == Use::taken && history.sighting(seat.slot).player != seat.player) {
            seat = {.use = Use::leaving};
        } else if (seat.use == Use::leaving &&
                   ((seat.sent & acknowledged) != 0 || seat.waited == 255)) {
            // On a link too slow for acknowledgements to count, it has been said often enough.
            seat = {};
        }
    }
}

void Seats::assign(InterestContext& context, std::span<const Rank> visible) {
    for (const Rank rank : visible) {
        context.wanted[index_of(rank)] = true;
    }
    for (Occupant& seat : seats_) {
        if (seat.use == Use::taken && !context.wanted[seat.slot]) {
            seat = {.use = Use::leaving};
        } else if (seat.use == Use::taken) {
            context.wanted[seat.slot] = false;
        }
    }
    seats_.resize(seat_count(context.options));
    auto vacancy = seats_.begin();
    for (const Rank rank : visible) {
        const Slot slot = index_of(rank);
        vacancy = std::find_if(vacancy, seats_.end(),
                               [](const Occupant& seat) { return seat.use == Use::free; });
        if (context.wanted[slot] && vacancy != seats_.end()) {
            *vacancy = {0, context.history.sighting(slot).player, slot, 0, Use::taken};
        }
        context.wanted[slot] = false;
    }
    while (!seats_.empty() && seats_.back().use == Use::free) {
        seats_.pop_back();
    }
}

} // namespace surefoot::detail
