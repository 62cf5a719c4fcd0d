#pragma once

#include <surefoot/client.hpp>

namespace surefoot::window {

struct Status {
    ClientPhase phase = ClientPhase::connecting;
    std::string address;
    float load_progress = 0;
    /// Why it was refused or cut off.
    std::string reason;
};

enum class StatusChoice : std::uint8_t { none, retry, quit };

const char* phase_name(ClientPhase phase);

/// What is shown while there is no game to show.
StatusChoice draw_status_screen(const Status& status);

} // namespace surefoot::window
