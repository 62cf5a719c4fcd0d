#pragma once

#include <surefoot/time.hpp>

#include <csignal>

namespace surefoot::server_program {

enum class Signal : std::uint8_t { none, stop, reload };

/// Takes signals only while the main thread sleeps, so none interrupts a tick or another thread.
/// Make it before any thread starts.
class Signals {
public:
    Signals();

    /// Sleeps until the time is up or a signal comes.
    [[nodiscard]] Signal sleep(Time at_most) const;

private:
    sigset_t awaited_{};
};

} // namespace surefoot::server_program
