#include "systemd.hpp"

#include <systemd/sd-daemon.h>

namespace surefoot::server_program {

Systemd::Systemd(const Pulse& pulse) {
    sd_notify(0, "READY=1");
    std::uint64_t microseconds = 0;
    if (sd_watchdog_enabled(0, &microseconds) > 0) {
        watchdog_.emplace(std::chrono::microseconds(microseconds / 3), [&pulse] {
            if (pulse.is_healthy()) {
                sd_notifyf(0, "WATCHDOG=1\nSTATUS=%d players", pulse.players());
            }
        });
    }
}

Systemd::~Systemd() {
    watchdog_.reset();
    sd_notify(0, "STOPPING=1");
}

} // namespace surefoot::server_program
