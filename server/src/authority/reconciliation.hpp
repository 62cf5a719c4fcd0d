#pragma once

#include "wire/snapshot.hpp"

namespace surefoot::detail {

/// Whether a client is known to have predicted its confirmed state, and if not, what it will need
/// to put that right.
class Reconciliation {
public:
    /// What a tick had that the client may not have known.
    struct Surprises {
        bool guess = false;
        bool command = false;
        bool push = false;
    };

    Reconciliation(Tick spawned, int tick_rate);

    void confirm(Tick tick, Surprises surprises, std::span<const Event> events);
    /// Call it after `confirm`, if the client sent a hash for that tick.
    void compare(Tick tick, bool hash_matched);
    /// Fills in `verified` or `exact`.
    void report(OwnerReport& report);

private:
    TickCount second_;
    bool in_doubt_ = true;
    Tick verified_;
    Tick last_exact_;
    Disturbances log_;
};

} // namespace surefoot::detail
