#pragma once

#include "interest/interest_context.hpp"

namespace surefoot::detail {

/// How many seats a client's view has: some more than it can see, for those who are leaving.
Seat seat_count(const ServerOptions& options);

/// Tracks who is in each seat of one client's view, and which snapshots had news of them.
class Seats {
public:
    enum class Use : std::uint8_t { free, taken, leaving };
    struct Occupant {
        /// Bit N is set if the snapshot N before this one had this news.
        std::uint64_t sent = 0;
        PlayerId player = PlayerId::none;
        Slot slot = 0;
        Use use = Use::free;
        /// Which of the player's fields were sent.
        FieldAudience audience = FieldAudience::everyone;
    };

    explicit Seats(const ServerOptions& options) { seats_.reserve(seat_count(options)); }

    struct Census {
        int taken = 0;
        /// How many of those the client has no baseline for.
        int arrivals = 0;
    };

    /// Begins a snapshot, with every seat that is in use due in it. `acknowledged` is a mask like
    /// `Occupant::sent`.
    Census begin_snapshot(const SnapshotHistory& history, std::uint64_t acknowledged);
    /// Seats these players, and has everyone else leave. Returns the seats of the newcomers.
    std::span<const Seat> assign(InterestContext& context, std::span<const Rank> visible);

    [[nodiscard]] bool has(PlayerId player) const {
        return std::ranges::find(seats_, player, &Occupant::player) != seats_.end();
    }
    /// Without the free ones at the end.
    [[nodiscard]] std::span<Occupant> all() { return seats_; }
    [[nodiscard]] std::span<const Occupant> all() const { return seats_; }

private:
    std::vector<Occupant> seats_;
    /// When the occupants were last known to be in the game.
    Tick checked_;
};

} // namespace surefoot::detail
