#pragma once

#include "authority/slot.hpp"
#include "authority/step_context.hpp"
#include "game/tick_ring.hpp"
#include "wire/input_packet.hpp"

namespace surefoot::detail {

/// What is known about one tick of one player that is not confirmed yet.
struct PendingTick {
    Tick tick{-1};
    Time input_wait{};
    std::optional<std::uint16_t> client_hash{};
    std::optional<SightLag> sight{};
    /// The low bits of how many commands its input has applied, if it says.
    std::optional<std::uint16_t> command_count{};
    ContactLag contact_lag = 0;
    bool has_input = false;
    bool was_provisional = false;
};

/// The inputs and states of all timelines, side by side in order of slot, so that a tick reads
/// memory from one end to the other.
class TimelineArrays {
public:
    TimelineArrays(const StepContext& context, std::size_t slots)
        : input_size_(context.game.input.defaults.size()),
          state_size_(context.game.state.defaults.size()),
          // Two seconds ahead is what clients predict while the server is stalled.
          pending_(context.grace + context.allowance + 2 * context.world.tick_rate() + 2, slots),
          inputs_(pending_.ticks(), slots * input_size_), confirmed_(slots * state_size_),
          provisional_(slots * state_size_) {}

    /// How many ticks each player has room for.
    [[nodiscard]] TickCount ticks() const { return pending_.ticks(); }
    [[nodiscard]] PendingTick& pending(Tick tick, Slot slot) { return pending_.at(tick)[slot]; }
    [[nodiscard]] std::byte* input(Tick tick, Slot slot) {
        return inputs_.at(tick) + slot * input_size_;
    }
    [[nodiscard]] std::span<std::byte> confirmed(Slot slot) {
        return std::span(confirmed_).subspan(slot * state_size_, state_size_);
    }
    [[nodiscard]] std::span<std::byte> provisional(Slot slot) {
        return std::span(provisional_).subspan(slot * state_size_, state_size_);
    }

private:
    std::size_t input_size_;
    std::size_t state_size_;
    TickRing<PendingTick> pending_;
    TickRing<std::byte> inputs_;
    Blob confirmed_;
    Blob provisional_;
};

} // namespace surefoot::detail
