#include "predictor/event_ledger.hpp"

#include <algorithm>

namespace surefoot::detail {

void EventLedger::happened(Tick tick, const Event& event) {
    Fired* same = nullptr;
    for (Fired& fired : fired_) {
        const TickCount apart = std::abs(fired.tick - tick);
        if (fired.doubted && fired.event.kind == event.kind && apart <= tolerance_ &&
            (same == nullptr || apart < std::abs(same->tick - tick))) {
            same = &fired;
        }
    }
    if (same != nullptr) {
        same->tick = tick;
        same->doubted = false;
    } else {
        news.push_back({event, tick, false, ++count_});
        fired_.push_back({news.back(), tick});
    }
}

void EventLedger::doubt_after(Tick tick) {
    may_have_doubts_ = true;
    for (Fired& fired : fired_) {
        fired.doubted = fired.doubted || fired.tick > tick;
    }
}

void EventLedger::settle(Tick predicted) {
    if (!may_have_doubts_ && std::abs(predicted - last_settled_) < memory_) {
        return;
    }
    last_settled_ = predicted;
    may_have_doubts_ = std::ranges::any_of(fired_, &Fired::doubted);
    std::erase_if(fired_, [&](const Fired& fired) {
        const TickCount age = predicted - fired.tick;
        if (fired.doubted && age >= tolerance_) {
            news.push_back(fired.event);
            news.back().cancelled = true;
            return true;
        }
        return std::abs(age) > memory_;
    });
}

} // namespace surefoot::detail
