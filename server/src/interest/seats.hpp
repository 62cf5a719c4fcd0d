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
        /// Snapshots since it was last sent.
        std::uint8_t waited = 0;
        Use use = Use::free;
    };

    explicit Seats(const ServerOptions& options) : audiences_(seat_count(options)) {
        seats_.reserve(seat_count(options));
    }

    /// Begins a snapshot. `acknowledged` is a mask like `Occupant::sent`.
    void age(const SnapshotHistory& history, std::uint64_t acknowledged);
    /// Seats these players, and has everyone else leave.
    void assign(InterestContext& context, std::span<const Rank> visible);

    [[nodiscard]] bool has(PlayerId player) const {
        return std::ranges::find(seats_, player, &Occupant::player) != seats_.end();
    }
    /// Without the free ones at the end.
    [[nodiscard]] std::span<Occupant> all() { return seats_; }
    [[nodiscard]] std::span<const Occupant> all() const { return seats_; }
    /// Which of its occupant's fields were sent. It is apart so that an occupant stays small.
    [[nodiscard]] FieldAudience& audience(Seat seat) { return audiences_[seat]; }

private:
    std::vector<Occupant> seats_;
    std::vector<FieldAudience> audiences_;
};

} // namespace surefoot::detail
