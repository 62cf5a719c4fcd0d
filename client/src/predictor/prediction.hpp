#pragma once

#include "game/guess.hpp"
#include "game/tick_ring.hpp"
#include "predictor/event_ledger.hpp"
#include "predictor/neighbours.hpp"

namespace surefoot::detail {

/// The own body's recent inputs and states: it runs ahead, compares, and replays.
class Prediction {
public:
    /// Starts from a confirmed state.
    Prediction(const JoinedGame& joined, const SnapshotReader& snapshots, Tick tick,
               const void* state, std::uint16_t commands_applied, std::uint64_t& event_count);

    /// Runs the next tick, and returns what the step wants eased. `sight` is what was being drawn.
    Vec3 advance(const void* input, const Sight& sight, bool predict_contact);
    /// Runs up to `tick` on the guesses that the server makes for missing input.
    void skip_to(Tick tick);
    /// Takes a confirmed state. If it is not what was predicted, replays from it and says why.
    std::optional<Desync> reconcile(Tick tick, const void* state, const Disturbances& disturbances);
    /// The server found that the hash sent for `tick` was right.
    void verify(Tick tick);

    /// Notes that the newest input leaves now, and fills in its hash.
    void stamp(InputPacket& packet, Time now);
    /// Fills in up to `count` inputs that end at `newest`.
    void fill(InputPacket& packet, Tick newest, TickCount count) const;
    /// When the first packet whose newest input was for `tick` left.
    [[nodiscard]] std::optional<Time> sent_at(Tick tick) const;

    [[nodiscard]] Tick tick() const { return tick_; }
    [[nodiscard]] Tick oldest() const { return std::max(first_, tick_ - memory() + 1); }
    /// How many ticks it remembers.
    [[nodiscard]] TickCount memory() const { return records_.ticks(); }
    /// The state at a tick, or at the nearest one that it has.
    [[nodiscard]] const void* state(Tick tick) const {
        return states_.at(std::clamp(tick, oldest(), tick_));
    }
    [[nodiscard]] Tick confirmed_tick() const { return confirmed_tick_; }
    [[nodiscard]] const void* confirmed_state() const { return confirmed_.data(); }
    /// How many commands the confirmed state has had.
    [[nodiscard]] CommandCount commands_confirmed() const { return commands_confirmed_; }
    [[nodiscard]] const void* input(Tick tick) const { return inputs_.at(tick); }
    [[nodiscard]] CollisionCache& cache() { return cache_; }
    [[nodiscard]] EventLedger& events() { return events_; }

private:
    struct Record {
        std::optional<Time> sent_at;
        std::uint16_t sent_hash = 0;
        std::optional<SightLag> sight;
        Neighbours::Choice contact;
        bool pushed = false;
        /// How many commands its input says it has applied, and how many its state has had, which
        /// is more if some were overdue.
        CommandCount commands_claimed = 0;
        CommandCount commands_applied = 0;
    };

    void restart(Tick tick, const void* state);
    Record& next_record();
    Vec3 run(Tick tick);
    void replay_after(Tick tick);
    void confirm(Tick tick, const void* state);
    [[nodiscard]] DesyncCause cause(Tick tick, const Disturbances& disturbances) const;

    const JoinedGame& joined_;
    Neighbours neighbours_;
    Tick first_;
    Tick tick_;
    TickRing<Record> records_;
    TickRing<std::byte> inputs_;
    TickRing<std::byte> states_;
    Tick confirmed_tick_;
    Blob confirmed_;
    CommandCount commands_confirmed_ = 0;
    Guesser guesser_;
    EventLedger events_;
    CollisionCache cache_;
};

} // namespace surefoot::detail
