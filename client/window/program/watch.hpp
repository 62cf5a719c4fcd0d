#pragma once

#include "frame_loop.hpp"

namespace surefoot::window {

/// Shows a recording until the window is closed. Throws `BadInput` if it cannot be read.
int watch(const std::string& path, const WindowOptions& options);

} // namespace surefoot::window
