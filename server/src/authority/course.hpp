#pragma once

#include "authority/agreement.hpp"
#include "authority/crowd_history.hpp"
#include "game/action.hpp"
#include "game/guess.hpp"
#include "game/profile_schedule.hpp"
#include "game/tick_ring.hpp"

#include <surefoot/server.hpp>

namespace surefoot::detail {

/// What every player's steps depend on besides the player.
struct Stage {
    const GameInfo& game;
    World world;
    ProfileSchedule profiles;
    TickCount grace;
    CrowdHistory crowds;
};

/// A tick that has just become final. Its pointers last until the next one.
struct Confirmation {
    ConfirmedTick tick;
    const void* input;
    const void* state;
    const ProfileSchedule::Entry& profile;
    Vec3 push;
    std::span<const Action> actions;
};

/// One player's way through the ticks: a confirmed state that waits for late input, and a
/// provisional one that keeps up with the server on guesses.
class Course {
public:
    class Listener {
    public:
        virtual ~Listener() = default;
        virtual void confirmed(const Confirmation& confirmation) = 0;
    };

    Course(const Stage& stage, PlayerId player, Tick now, const Spawn& spawn);

    /// Keeps the inputs that it still needs. `wait` is how long the newest will lie until its tick.
    void receive(const InputPacket& packet, Tick newest, Time wait);
    /// Supplies an input from the server itself, and holds it on later ticks.
    void drive(const void* input);
    /// Logs an order for a tick that has not run.
    void order(Tick tick, const Action& action);
    /// Runs the next tick, and again any earlier ones whose input has come since.
    void advance(Listener& listener);

    /// These fetch what the next `receive` and the next `advance` need.
    void prefetch_inputs() const;
    void prefetch_next_tick();

    [[nodiscard]] Tick tick() const { return tick_; }
    [[nodiscard]] const void* state() const { return provisional_.data(); }
    [[nodiscard]] Tick confirmed_tick() const { return confirmed_tick_; }
    [[nodiscard]] const void* confirmed_state() const { return confirmed_.data(); }
    /// It has, or no longer needs, every input up to this tick.
    [[nodiscard]] Tick inputs_through() const;
    /// The input from `drive`, which must have been called.
    [[nodiscard]] const void* driven_input() const { return driven_input_->data(); }
    [[nodiscard]] Agreement& agreement() { return agreement_; }

private:
    /// What is known about one tick that is not confirmed yet.
    struct Pending {
        Tick tick{-1};
        Time input_wait{};
        std::optional<std::uint16_t> client_hash;
        std::optional<SightLag> sight;
        ContactLag contact_lag = 0;
        bool has_input = false;
        bool was_provisional = false;
    };

    Pending& pending(Tick tick);
    [[nodiscard]] bool has_input(Tick tick) const;
    [[nodiscard]] std::span<const Action> actions_at(Tick tick) const;
    /// The push on `tick`, to a body that was `state` on the tick before.
    [[nodiscard]] Vec3 push(Tick tick, const void* state, const void* profile) const;
    void follow_contact_lag(Tick tick, ContactLag wanted);
    void confirm_next(Listener& listener);
    void run_provisional(Tick from);

    const Stage& stage_;
    PlayerId player_;
    Tick tick_;
    Tick confirmed_tick_;
    Blob confirmed_;
    Blob provisional_;
    /// An input has come for a tick that the provisional state guessed.
    bool provisional_is_stale_ = false;

    TickRing<Pending> pending_;
    TickRing<std::byte> inputs_;
    Guesser guesser_;
    std::optional<Blob> driven_input_;
    std::uint32_t buttons_ = 0;
    SightLag sight_;
    /// Others push from where they were this many ticks ago, and never from before `last_seen_`.
    TickCount contact_lag_ = 1;
    Tick last_seen_;

    /// Side by side, in order of tick.
    std::vector<Action> actions_;
    std::vector<Tick> action_ticks_;
    std::vector<Action> confirmed_actions_;

    Agreement agreement_;
    CollisionCache cache_;
};

} // namespace surefoot::detail
