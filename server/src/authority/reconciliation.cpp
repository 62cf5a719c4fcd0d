#include "authority/reconciliation.hpp"

namespace surefoot::detail {

Reconciliation::Reconciliation(Tick spawned, int tick_rate)
    : second_(tick_rate), verified_(spawned), last_exact_(spawned) {
    log_.events_after = spawned;
}

void Reconciliation::confirm(Tick tick, Surprises surprises, std::span<const Event> events) {
    log_.guess = surprises.guess ? tick : log_.guess;
    log_.command = surprises.command ? tick : log_.command;
    log_.push = surprises.push ? tick : log_.push;
    // A push is nearly always foreseen, and the next hash tells if it was not.
    in_doubt_ = in_doubt_ || surprises.guess || surprises.command;
    for (const Event& event : events) {
        if (log_.event_count == Disturbances::max_events) {
            log_.events_after = log_.events.front().tick;
            std::shift_left(log_.events.begin(), log_.events.end(), 1);
            --log_.event_count;
        }
        log_.events[log_.event_count++] = {tick, event};
    }
}

void Reconciliation::compare(Tick tick, bool hash_matched) {
    in_doubt_ = !hash_matched;
    verified_ = hash_matched ? tick : verified_;
}

void Reconciliation::report(OwnerReport& report) {
    // Once a second the exact state goes out anyway, so that agreement never rests on 16 bits
    // alone.
    if (!in_doubt_ && report.confirmed - last_exact_ < second_) {
        report.verified = verified_;
        return;
    }
    last_exact_ = report.confirmed;
    Disturbances& exact = report.exact.emplace();
    const auto recent = [&](std::optional<Tick> tick) {
        return tick && report.confirmed - *tick < 15 * second_ ? tick : std::nullopt;
    };
    exact.guess = recent(log_.guess);
    exact.command = recent(log_.command);
    exact.push = recent(log_.push);
    exact.events_after = std::max({log_.events_after, verified_, report.confirmed - second_});
    for (const TickEvent& event : std::span(log_.events).first(log_.event_count)) {
        if (event.tick > exact.events_after) {
            exact.events[exact.event_count++] = event;
        }
    }
}

} // namespace surefoot::detail
