#pragma once

#include "interest/seats.hpp"

namespace surefoot::detail {

/// Chooses whom a snapshot brings up to date when it has no room for all: first the nearest, then
/// those who have waited too long, and then whoever the client draws farthest from the truth.
class Priority {
public:
    explicit Priority(const ServerOptions& options)
        : guesses_((seat_count(options) + seat_lanes - 1) / seat_lanes) {}

    /// Leaves only so many of the taken seats due.
    void ration(InterestContext& context, const Viewpoint& viewpoint, Seats& seats,
                std::size_t count);
    /// Follows it, for each player who has been written.
    void note_sent(Seat seat, Vec3 centimetres);
    /// The seat has another player.
    void forget(Seat seat);

    /// Where a client that extrapolates takes some players to be, in centimetres.
    struct Guesses {
        /// As last sent, for each axis.
        std::array<SeatLanes, 3> place;
        /// For each snapshot.
        std::array<SeatLanes, 3> velocity;
        /// Snapshots since then.
        SeatLanes waited;
        /// 1 once the player has been sent at all.
        SeatLanes is_drawn;
    };
    [[nodiscard]] std::span<const Guesses> guesses(std::size_t seats) const {
        return std::span(guesses_).first((seats + seat_lanes - 1) / seat_lanes);
    }

private:
    /// Counts one more snapshot of waiting for each seat, and ranks them both ways.
    void rank(const InterestContext& context, Vec3 eye, std::span<SeatRank> nearness,
              std::span<SeatRank> urgency);
    void favour_nearest(std::size_t count, std::span<const SeatRank> nearness,
                        std::span<SeatRank> urgency);

    std::vector<Guesses> guesses_;
    /// The last ones, from which the next are soon found.
    SeatRank near_cut_ = 0;
    SeatRank urgent_cut_ = 0;
};

} // namespace surefoot::detail
