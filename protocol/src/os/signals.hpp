#pragma once

#include <surefoot/time.hpp>

#include <cstdint>

namespace surefoot::os {

/// From now on, SIGINT and SIGTERM only make `stop_was_asked` true.
void catch_stop_signals();
[[nodiscard]] bool stop_was_asked();

/// Sleeps, precisely enough to pace ticks by.
void sleep_for(Time span);

enum class Signal : std::uint8_t { none, stop, reload };

/// A daemon's way: it takes signals only while its main thread sleeps, so none interrupts a tick
/// or another thread. Make it before any thread starts.
class Signals {
public:
    /// Keeps a SIGHUP that comes early for the first `sleep`. The others still end the process.
    static void hold_reloads();

    Signals();

    /// Sleeps until the time is up or a signal comes.
    [[nodiscard]] Signal sleep(Time at_most) const;
};

} // namespace surefoot::os
