#include "interest/priority.hpp"

#include "interest/budget.hpp"

#include <surefoot/detail/compiler.hpp>

namespace surefoot::detail {
namespace {

/// A client extrapolates for about this long, and the look of a player must not get too stale.
constexpr float longest_wait_seconds = 0.27F;
/// Waiting counts as an error of this many centimetres a second, for what a guess cannot show.
constexpr float error_of_waiting = 150;
/// For a player whom the client does not draw yet. More would let newcomers crowd out the rest.
constexpr float error_of_absence = 45;
/// More urgent than the square of any error.
constexpr float pressing = 1e9F;

/// So that ranking reads whole vectors.
void gather_places(InterestContext& context, std::span<const Seats::Occupant> all,
                   std::size_t padded) {
    const SnapshotHistory::Sighting* sightings = &context.history.sighting(0);
    for (std::size_t first = 0; first < all.size(); first += seat_lanes) {
        SeatPlaces& truth = context.seat_places[first / seat_lanes];
        for (std::size_t lane = 0; lane < std::min(seat_lanes, all.size() - first); ++lane) {
            const Seats::Occupant& seat = all[first + lane];
            const Vec3& at = sightings[seat.slot].centimetres;
            truth.place[0][lane] = at.x;
            truth.place[1][lane] = at.y;
            truth.place[2][lane] = at.z;
            truth.is_taken[lane] = -SeatRank{seat.use == Seats::Use::taken};
        }
        context.coming.fetch_some();
    }
    for (std::size_t seat = all.size(); seat < padded; ++seat) {
        context.seat_places[seat / seat_lanes].is_taken[seat % seat_lanes] = 0;
    }
}

} // namespace

void Priority::rank(const InterestContext& context, Vec3 eye, std::span<SeatRank> nearness,
                    std::span<SeatRank> urgency) {
    const auto rate = static_cast<float>(context.options.snapshot_rate);
    const float longest_wait = std::max(2.0F, longest_wait_seconds * rate);
    const float error_of_a_wait = error_of_waiting / rate;
    for (std::size_t first = 0; first < nearness.size(); first += seat_lanes) {
        Guesses& guess = guesses_[first / seat_lanes];
        const SeatPlaces truth = context.seat_places[first / seat_lanes];
        std::array<std::array<SeatRank, seat_lanes>, 2> ranks; // all of it is written
        SUREFOOT_NO_UNROLL
        for (unsigned lane = 0; lane < seat_lanes; ++lane) {
            const auto of = [lane](const std::array<SeatLanes, 3>& axes) {
                return Vec3{axes[0][lane], axes[1][lane], axes[2][lane]};
            };
            const float waited = guess.waited[lane] += 1;
            const Vec3 away = of(truth.place) - eye;
            const Vec3 miss = of(truth.place) - of(guess.place) - of(guess.velocity) * waited;
            const float stale = waited * error_of_a_wait;
            const float error = dot(miss, miss) * guess.is_drawn[lane] + stale * stale +
                                error_of_absence * error_of_absence * (1 - guess.is_drawn[lane]);
            const unsigned seat = static_cast<unsigned>(first) + lane;
            ranks[0][lane] = seat_rank(1 / (dot(away, away) + 1), seat) & truth.is_taken[lane];
            ranks[1][lane] = std::max(seat_rank(error, seat),
                                      seat_rank(pressing * (waited - longest_wait), seat)) &
                             truth.is_taken[lane];
        }
        std::ranges::copy(ranks[0], &nearness[first]);
        std::ranges::copy(ranks[1], &urgency[first]);
    }
}

void Priority::favour_nearest(std::size_t count, std::span<const SeatRank> nearness,
                              std::span<SeatRank> urgency) {
    // With a small budget, even the nearest take turns with those who are long overdue.
    const std::size_t near_count = std::clamp(count / 2, always_fresh, always_fresh + 4);
    const SeatRank near = near_cut_ = cut_for_highest(nearness, near_count, near_cut_);
    const float per_nearness = 4 * pressing / std::max(std::bit_cast<float>(near), 1e-12F);
    for (std::size_t first = 0; first < nearness.size(); first += seat_lanes) {
        const SeatLanes waited = guesses_[first / seat_lanes].waited;
        SUREFOOT_NO_UNROLL
        for (unsigned lane = 0; lane < seat_lanes; ++lane) {
            const SeatRank rank = nearness[first + lane];
            const SeatRank claim =
                seat_rank(std::bit_cast<float>(rank) * per_nearness * waited[lane],
                          static_cast<unsigned>(first) + lane);
            urgency[first + lane] =
                std::max(urgency[first + lane], claim & -SeatRank{rank >= near});
        }
    }
}

void Priority::ration(InterestContext& context, const Viewpoint& viewpoint, Seats& seats,
                      std::size_t count) {
    const std::span<Seats::Occupant> all = seats.all();
    const std::size_t padded = guesses(all.size()).size() * seat_lanes;
    const std::span<SeatRank> nearness = std::span(context.seat_ranks).first(padded);
    const std::span<SeatRank> urgency = std::span(context.seat_ranks).subspan(padded, padded);
    gather_places(context, all, padded);
    rank(context, viewpoint.place, nearness, urgency);
    favour_nearest(count, nearness, urgency);
    const SeatRank cut = urgent_cut_ = cut_for_highest(urgency, count, urgent_cut_);
    for (std::size_t seat = 0; seat < all.size(); ++seat) {
        all[seat].sent &= ~(std::uint64_t{urgency[seat] != 0} & std::uint64_t{urgency[seat] < cut});
    }
}

void Priority::forget(Seat seat) {
    guesses_[seat / seat_lanes].waited[seat % seat_lanes] = 0;
    guesses_[seat / seat_lanes].is_drawn[seat % seat_lanes] = 0;
}

void Priority::note_sent(Seat seat, Vec3 centimetres) {
    Guesses& guess = guesses_[seat / seat_lanes];
    const std::size_t lane = seat % seat_lanes;
    const float per_snapshot = guess.is_drawn[lane] / guess.waited[lane];
    const std::array place{centimetres.x, centimetres.y, centimetres.z};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        guess.velocity[axis][lane] = (place[axis] - guess.place[axis][lane]) * per_snapshot;
        guess.place[axis][lane] = place[axis];
    }
    guess.waited[lane] = 0;
    guess.is_drawn[lane] = 1;
}

} // namespace surefoot::detail
