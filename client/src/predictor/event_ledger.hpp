#pragma once

#include <surefoot/client.hpp>

namespace surefoot::detail {

/// The events that have fired, so that a replay fires none twice and takes back those that did
/// not happen. An event that a correction moves by a few ticks is still the same event.
class EventLedger {
public:
    /// `count` numbers the events.
    EventLedger(TickCount tolerance, TickCount memory, std::uint64_t& count)
        : tolerance_(tolerance), memory_(memory), count_(count) {}

    /// A step, first run or replayed, had this event.
    void happened(Tick tick, const Event& event);
    /// The events after `tick` must happen again, or be cancelled.
    void doubt_after(Tick tick);
    /// Cancels the doubted events that have had their chance by `predicted`.
    void settle(Tick predicted);

    /// What to tell the game. The caller empties it.
    std::vector<ClientEvent> news;

private:
    struct Fired {
        /// As it was reported.
        ClientEvent event;
        /// Where replays have moved it.
        Tick tick;
        bool doubted = false;
    };

    TickCount tolerance_;
    TickCount memory_;
    std::uint64_t& count_;
    std::vector<Fired> fired_;
    bool may_have_doubts_ = false;
    Tick last_settled_;
};

} // namespace surefoot::detail
