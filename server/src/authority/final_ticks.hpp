#pragma once

#include "authority/players.hpp"

namespace surefoot::detail {

/// Keeps each player's confirmed ticks until they are final for the whole world.
class FinalTicks {
public:
    FinalTicks(const StepContext& context, std::size_t slots, Tick now)
        : context_(context), slots_(slots), last_(now) {}

    void keep(const Confirmation& confirmation);
    /// The next tick, if it has become final by the server's tick `now`. It lasts until the next
    /// call.
    std::optional<FinalTick> next(Players& players, Tick now);
    /// Goes on from a tick without a word about those before.
    void skip_to(Tick tick) { last_ = tick; }
    /// The state of one of the players of the tick that `next` gave last, or null.
    [[nodiscard]] const void* state(Slot slot, PlayerId player) const;

private:
    struct Kept {
        ConfirmedTick tick;
        std::array<Event, Step::max_events> events;
    };

    [[nodiscard]] const Kept* find(Slot slot, PlayerId player) const;

    const StepContext& context_;
    std::size_t slots_;
    Tick last_;
    /// Made on first use, because most games never ask.
    std::optional<TickRing<Kept>> ticks_;
    std::optional<TickRing<std::byte>> states_;
    /// A lot drawn for a player on one tick.
    using Turn = std::pair<std::uint64_t, const ConfirmedTick*>;
    std::vector<Turn> order_;
    std::vector<ConfirmedTick> players_;
};

} // namespace surefoot::detail
