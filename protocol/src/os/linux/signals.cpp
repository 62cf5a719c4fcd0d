#include "os/signals.hpp"

#include <algorithm>
#include <csignal>

namespace surefoot::os {
namespace {

sigset_t set_of(std::initializer_list<int> numbers) {
    sigset_t set{};
    sigemptyset(&set);
    for (const int number : numbers) {
        sigaddset(&set, number);
    }
    return set;
}

sigset_t awaited() { return set_of({SIGTERM, SIGINT, SIGHUP}); }

void block(const sigset_t& set) { pthread_sigmask(SIG_BLOCK, &set, nullptr); }

} // namespace

void Signals::hold_reloads() { block(set_of({SIGHUP})); }

Signals::Signals() {
    // A closed pipe or a file at its size limit is an error from `write`, not the end of the game.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    block(awaited());
}

Signal Signals::sleep(Time at_most) const {
    const Time span = std::max(at_most, Time{});
    const auto seconds = std::chrono::floor<std::chrono::seconds>(span);
    const timespec limit{seconds.count(), (span - seconds).count()};
    const sigset_t set = awaited();
    const int number = sigtimedwait(&set, nullptr, &limit);
    if (number < 0) {
        return Signal::none;
    }
    return number == SIGHUP ? Signal::reload : Signal::stop;
}

} // namespace surefoot::os
