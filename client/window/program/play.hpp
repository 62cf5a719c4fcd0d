#pragma once

#include "frame_loop.hpp"
#include "link_flags.hpp"

namespace surefoot::window {

struct PlayOptions {
    UdpClientOptions connection;
    /// Already applied to `connection`.
    cli::LinkFlags link;
    std::string name = "player";
    std::string token_path;
    bool spectates = false;
    bool shows_network_panel = false;
};

/// Plays on a server until the window is closed. Returns 1 if it had been refused or cut off.
int play(const PlayOptions& options, const WindowOptions& window);

} // namespace surefoot::window
