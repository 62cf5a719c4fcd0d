#pragma once

#include "chore.hpp"
#include "log.hpp"
#include "pulse.hpp"

#include <optional>

namespace surefoot::server_program {

/// The sidecar's port, from `AGONES_SDK_HTTP_PORT`. Throws `BadInput` if that is not a port.
int agones_port();

/// Reports to the Agones sidecar on a thread of its own, and keeps trying while it is away.
class Agones {
public:
    Agones(int port, const Pulse& pulse, Log& log);
    /// Tries once more to report the shutdown, if that has not got through.
    ~Agones();

    /// Asks Agones to take this server away.
    void report_shutdown();

private:
    void report();
    bool send(const std::string& method, const std::string& path, const std::string& body = "{}");

    int port_;
    const Pulse& pulse_;
    Log& log_;
    std::atomic<bool> is_ending_ = false;
    bool said_ready_ = false;
    bool said_shutdown_ = false;
    std::optional<int> said_players_;
    /// The request whose failure was logged last, until it gets through.
    std::string failing_path_;
    std::optional<Chore> reporter_;
};

} // namespace surefoot::server_program
