#pragma once

#include "stage.hpp"

#include <surefoot/udp.hpp>

namespace surefoot::window {

struct PlayOptions {
    UdpClientOptions connection;
    std::string name = "player";
    std::string token_path;
    bool shows_network_panel = false;
};

/// Plays on a server until the window is closed. Returns 1 if it had been refused or cut off.
int play(const PlayOptions& options, const StageOptions& stage);

} // namespace surefoot::window
