#include "link/lane.hpp"

#include <surefoot/error.hpp>

#include <algorithm>
#include <string>

namespace surefoot::detail {
namespace {

void check_range(const char* name, double value, int min, int max) {
    if (!(value >= min && value <= max)) {
        throw BadInput(std::string("a link's ") + name + " must be from " + std::to_string(min) +
                       " to " + std::to_string(max));
    }
}

void check(const Link& link) {
    check_range("rtt_ms", link.rtt_ms, 0, 600'000);
    check_range("jitter_ms", link.jitter_ms, 0, 600'000);
    check_range("loss_percent", link.loss_percent, 0, 100);
    check_range("burst", link.burst, 1, 1'000'000);
    check_range("duplicate_percent", link.duplicate_percent, 0, 100);
}

} // namespace

Lane::Lane(const Link& link, Direction direction, std::uint64_t seed, std::uint64_t client)
    : direction_(direction), random_(seed, client * 2 + static_cast<std::uint64_t>(direction)) {
    set_link(link);
}

void Lane::set_link(const Link& link) {
    check(link);
    down_ = direction_ == Direction::to_server ? link.uplink_down : link.downlink_down;
    delay_seconds_ = link.rtt_ms / 2000;
    jitter_seconds_ = link.jitter_ms / 1000;
    duplicate_chance_ = link.duplicate_percent / 100;
    set_losses(link.loss_percent / 100, link.burst);
    clear_ = !down_ && link.rtt_ms == 0 && link.jitter_ms == 0 && link.loss_percent == 0 &&
             link.duplicate_percent == 0;
}

// Gilbert's two states. Where no chain has both the rate and so short a run, the rate wins.
void Lane::set_losses(double rate, double mean_run) {
    if (mean_run == 1 || rate == 0 || rate == 1) {
        loss_after_arrival_ = loss_after_loss_ = rate;
        return;
    }
    const double run_ends = std::min(1 / mean_run, (1 - rate) / rate);
    loss_after_loss_ = 1 - run_ends;
    loss_after_arrival_ = run_ends * rate / (1 - rate);
}

Fate Lane::next_fate() {
    Fate fate;
    last_was_lost_ = random_.chance(last_was_lost_ ? loss_after_loss_ : loss_after_arrival_);
    if (!last_was_lost_ && !down_) {
        fate.copies = random_.chance(duplicate_chance_) ? 2 : 1;
        std::generate_n(fate.delays.begin(), fate.copies, [this] { return next_delay(); });
        if (fate.copies == 2 && fate.delays[1] < fate.delays[0]) {
            std::swap(fate.delays[0], fate.delays[1]);
        }
    }
    return fate;
}

Time Lane::next_delay() {
    const double jitter = random_.between(-jitter_seconds_, jitter_seconds_);
    return from_seconds(std::max(0.0, delay_seconds_ + jitter));
}

} // namespace surefoot::detail
