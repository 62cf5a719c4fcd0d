#pragma once

// What a server tells one client about one tick. docs/wire-format.md has the layout.

#include "wire/snapshot_part.hpp"

#include <surefoot/game.hpp>

namespace surefoot::detail {

/// A place in one client's view. It names a remote player in fewer bits than their id.
using Seat = std::uint16_t;

/// Ticks stay below this, so that a double holds them with fractions to spare.
inline constexpr std::int64_t max_tick = std::int64_t{1} << 44U;

/// How long before its tick an input packet arrived. Negative is late.
struct InputTiming {
    Tick tick;
    Time early{};
};

struct TickEvent {
    Tick tick;
    Event event;
};

/// What goes with the owner's exact state, so that the client can explain and repair a difference.
struct Disturbances {
    static constexpr unsigned max_events = 8;

    /// The last confirmed tick with each of these, if it was recent.
    std::optional<Tick> guess;
    std::optional<Tick> command;
    std::optional<Tick> push;
    /// How many announcements since the welcome the confirmed state rests on. It wraps.
    std::uint16_t announcements = 0;
    /// The low bits of how many commands the confirmed state has had.
    std::uint16_t commands_applied = 0;
    /// Every confirmed event after this tick is listed, oldest first.
    Tick events_after;
    unsigned event_count = 0;
    std::array<TickEvent, max_events> events{};
};

/// The part of a snapshot that is about its owner.
struct OwnerReport {
    Tick tick;
    /// The server was on time, so the snapshot and the timing measure the link.
    bool steady = true;
    Tick confirmed;
    /// The server needs no input up to this tick.
    Tick inputs_through;
    /// The last tick on which the client's hash matched, if no exact state is sent.
    std::optional<Tick> verified;
    std::optional<InputTiming> timing;
    /// Present with the exact state at `confirmed`.
    std::optional<Disturbances> exact;
};

} // namespace surefoot::detail
