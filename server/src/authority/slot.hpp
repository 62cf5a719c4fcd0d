#pragma once

#include <cstdint>

namespace surefoot::detail {

/// A player's index in the server's arrays. It is given to another after they leave.
using Slot = std::uint16_t;

} // namespace surefoot::detail
