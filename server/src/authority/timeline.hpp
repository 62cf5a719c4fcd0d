#pragma once

#include "authority/allowance.hpp"
#include "authority/reconciliation.hpp"
#include "authority/timeline_arrays.hpp"
#include "game/command_log.hpp"
#include "game/guess.hpp"

#include <surefoot/server.hpp>

namespace surefoot::detail {

/// A tick that has just become final. Its pointers last until the next one.
struct Confirmation {
    Slot slot;
    ConfirmedTick tick;
    const void* input;
    const void* state;
    const ProfileSchedule::Entry& profile;
    Vec3 push;
    std::span<const Command> commands;
};

/// One predicted body on the server: a confirmed state that waits for late input, and a
/// provisional one that keeps up with the server on guesses.
class Timeline {
public:
    class Listener {
    public:
        virtual ~Listener() = default;
        virtual void confirmed(const Confirmation& confirmation) = 0;
        /// A tick was taken from the stall allowance.
        virtual void waited() = 0;
        /// The allowance ran out in a stall.
        virtual void gave_up_waiting() = 0;
    };

    Timeline(const StepContext& context, TimelineArrays& arrays, Slot slot, PlayerId player,
             Tick now, const Spawn& spawn);

    /// Keeps the inputs that it still needs. `wait` is how long the newest will lie until its tick.
    void receive(const InputPacket& packet, Tick newest, Time wait);
    /// Supplies an input from the server itself, and holds it on later ticks.
    void drive(const void* input);
    /// Logs an order for a tick that has not run.
    void order(Tick tick, const Command& command);
    /// Numbers a command, which applies when an input says so or on its deadline.
    void command(const Command& command, Tick deadline) { commands_.add(command, deadline); }
    /// Goes on with a client that knows nothing of the last one's inputs and commands.
    void change_client();
    /// Runs the next tick, and again any earlier ones whose input has come since.
    void advance(Listener& listener);

    [[nodiscard]] Tick tick() const { return tick_; }
    [[nodiscard]] const void* state() const {
        return is_guessing_ ? provisional_.data() : confirmed_.data();
    }
    [[nodiscard]] Tick confirmed_tick() const { return confirmed_tick_; }
    [[nodiscard]] TickCount behind() const { return tick_ - confirmed_tick_; }
    [[nodiscard]] const Allowance& allowance() const { return allowance_; }
    [[nodiscard]] const void* confirmed_state() const { return confirmed_.data(); }
    [[nodiscard]] std::span<const std::byte> confirmed_bytes() const { return confirmed_; }
    /// It has, or no longer needs, every input up to this tick.
    [[nodiscard]] Tick inputs_through() const { return std::max(inputs_through_, confirmed_tick_); }
    /// The input from `drive`, which must have been called.
    [[nodiscard]] const void* driven_input() const { return driven_input_->data(); }
    [[nodiscard]] Reconciliation& reconciliation() { return reconciliation_; }
    [[nodiscard]] const CommandLog& commands() const { return commands_; }
    [[nodiscard]] CommandCount commands_confirmed() const { return commands_confirmed_; }
    /// The confirmed state, with every order and command that it has not had applied.
    void pending_state(void* state) const;
    [[nodiscard]] CollisionCache& cache() { return cache_; }

private:
    PendingTick& pending(Tick tick);
    [[nodiscard]] bool has_input(Tick tick) const;
    /// Lists a tick's orders and commands in `due_`, and counts the commands on. Returns whether
    /// any of them was not applied by the client on that tick.
    bool gather_due(Tick tick, CommandCount& applied);
    /// The push on `tick`, to a body that was `state` on the tick before.
    [[nodiscard]] Vec3 push(Tick tick, const void* state, const void* profile) const;
    void follow_contact_lag(Tick tick, ContactLag wanted);
    /// Confirms every tick whose input is here, or can be waited for no longer.
    void confirm_due(Listener& listener);
    void confirm_next(Listener& listener);
    void run_provisional(Tick from);

    const StepContext& context_;
    TimelineArrays& arrays_;
    Slot slot_;
    PlayerId player_;
    Tick tick_;
    Tick confirmed_tick_;
    Tick inputs_through_;
    std::span<std::byte> confirmed_;
    /// Used only while it is ahead of the confirmed state.
    std::span<std::byte> provisional_;
    bool is_guessing_ = false;
    /// An input has come for a tick that the provisional state guessed.
    bool provisional_is_stale_ = false;
    Tick last_mended_;

    Allowance allowance_;
    /// The last confirmed tick had its real input. Only then is the next worth waiting long for.
    bool is_heard_ = false;

    Guesser guesser_;
    std::optional<Blob> driven_input_;
    std::uint32_t buttons_ = 0;
    SightLag sight_;
    /// Others push from where they were this many ticks ago, and never from before `last_seen_`.
    /// At 0 nobody pushes.
    TickCount contact_lag_ = 1;
    Tick last_seen_;
    /// Bounds how long a client can go unpushed by saying that it has no snapshots.
    Allowance unpushed_;

    /// The orders for a tick: side by side, in order of tick.
    std::vector<Command> orders_;
    std::vector<Tick> order_ticks_;
    CommandLog commands_;
    CommandCount commands_confirmed_ = 0;
    CommandCount commands_provisional_ = 0;
    std::vector<Command> due_;

    Reconciliation reconciliation_;
    CollisionCache cache_;
};

} // namespace surefoot::detail
