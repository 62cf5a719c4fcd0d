#pragma once

#include "chore.hpp"
#include "pulse.hpp"

#include <optional>

namespace surefoot::server_program {

/// Tells systemd that the server is ready, feeds its watchdog while ticks run, and at the end says
/// that it is stopping. Outside systemd it does nothing.
class Systemd {
public:
    explicit Systemd(const Pulse& pulse);
    ~Systemd();

private:
    std::optional<Chore> watchdog_;
};

} // namespace surefoot::server_program
