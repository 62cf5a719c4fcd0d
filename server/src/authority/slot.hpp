#pragma once

#include <surefoot/server.hpp>

#include <cstdint>

namespace surefoot::detail {

/// A player's index in the server's arrays. It is given to another after they leave.
using Slot = std::uint16_t;

inline std::size_t slot_count(const ServerOptions& options) {
    return static_cast<std::size_t>(options.max_players) +
           static_cast<std::size_t>(options.max_spectators);
}

} // namespace surefoot::detail
