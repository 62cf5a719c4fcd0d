#include "model/link_history.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::window {

void LinkHistory::observe(Time now, const ClientStats& stats, Traffic traffic) {
    if (readings_.empty()) {
        readings_.push_back({now, traffic});
        due_ = now + interval;
    }
    if (now < due_) {
        return;
    }
    // A slow frame fills every slot that it covered, so that the time axis stays true.
    LinkSample sample = measure(now, stats, traffic);
    for (due_ = std::max(due_, now - interval * int{capacity}); due_ <= now; due_ += interval) {
        samples_.push_back(sample);
        sample.corrections = 0;
    }
    while (samples_.size() > capacity) {
        samples_.pop_front();
    }
}

LinkSample LinkHistory::measure(Time now, const ClientStats& stats, Traffic traffic) {
    while (readings_.size() > 1 && now - readings_[1].time >= std::chrono::seconds(1)) {
        readings_.pop_front();
    }
    const Reading before = readings_.front();
    readings_.push_back({now, traffic});
    const auto rate = [&](std::uint64_t Traffic::*bytes) {
        return static_cast<float>(static_cast<double>(traffic.*bytes - before.traffic.*bytes) /
                                  to_seconds(now - before.time));
    };
    return {static_cast<float>(to_seconds(stats.round_trip) * 1000),
            static_cast<float>(stats.loss * 100),
            static_cast<float>(to_seconds(stats.input_margin) * 1000),
            static_cast<float>(stats.corrections - std::exchange(corrections_, stats.corrections)),
            rate(&Traffic::bytes_received),
            rate(&Traffic::bytes_sent)};
}

} // namespace surefoot::window
