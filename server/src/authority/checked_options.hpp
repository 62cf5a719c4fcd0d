#pragma once

#include <surefoot/server.hpp>

namespace surefoot::detail {

/// The options as a server uses them. Throws `BadInput` for one that is out of range.
ServerOptions checked(ServerOptions options, int tick_rate);

} // namespace surefoot::detail
