#pragma once

#include "link/conduct.hpp"
#include "objects/skirmish.hpp"

namespace surefoot::test {

/// Joins over a link that will have these stalls, whose times count from now. It takes under 3 s.
template <class Game>
SeatOf<Game>& join_with_stalls(MatchOf<Game>& match, const Link& link,
                               const std::vector<Stall>& stalls) {
    SeatOf<Game>& seat = match.seats.emplace_back(
        match.network.add_client(link, {.stalls = stalls}), ClientOptions{});
    match.run(3s);
    REQUIRE(seat.client.phase() == ClientPhase::playing);
    seat.desyncs.clear();
    return seat;
}

/// Drops everything both ways for a while.
template <class Game> void cut_off(MatchOf<Game>& match, SeatOf<Game>& seat, Link link, Time span) {
    link.uplink_down = link.downlink_down = true;
    match.set_link(seat, link);
    match.run(span);
    link.uplink_down = link.downlink_down = false;
    match.set_link(seat, link);
}

/// A client's end that can keep its inputs back, and let them all go later.
class Hoarder {
public:
    explicit Hoarder(Transport& transport) : tap(transport), transport_(transport) {
        tap.on_inputs = [this](Bytes packet) {
            if (!is_hoarding_) {
                return packet;
            }
            hoard_.emplace_back(packet.begin(), packet.end());
            return Bytes{};
        };
    }

    void hoard() { is_hoarding_ = true; }
    /// Lets the oldest so many go.
    void release(std::size_t count) {
        for (; count > 0 && !hoard_.empty(); --count) {
            transport_.send(detail::server_peer, Delivery::unreliable, hoard_.front());
            hoard_.pop_front();
        }
    }
    void stop() {
        release(hoard_.size());
        is_hoarding_ = false;
    }

    Tap tap;

private:
    Transport& transport_;
    bool is_hoarding_ = false;
    std::list<std::vector<std::byte>> hoard_;
};

} // namespace surefoot::test
