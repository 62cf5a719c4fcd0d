#include "signals.hpp"

#include <algorithm>

namespace surefoot::server_program {

Signals::Signals() {
    // A closed pipe or a file at its size limit is an error from `write`, not the end of the game.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    sigemptyset(&awaited_);
    for (const int number : {SIGTERM, SIGINT, SIGHUP}) {
        sigaddset(&awaited_, number);
    }
    pthread_sigmask(SIG_BLOCK, &awaited_, nullptr);
}

Signal Signals::sleep(Time at_most) const {
    const Time span = std::max(at_most, Time{});
    const auto seconds = std::chrono::floor<std::chrono::seconds>(span);
    const timespec limit{seconds.count(), (span - seconds).count()};
    const int number = sigtimedwait(&awaited_, nullptr, &limit);
    if (number < 0) {
        return Signal::none;
    }
    return number == SIGHUP ? Signal::reload : Signal::stop;
}

} // namespace surefoot::server_program
