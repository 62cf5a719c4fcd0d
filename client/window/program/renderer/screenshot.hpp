#pragma once

#include "window.hpp"

namespace surefoot::window {

/// Saves the frame that is about to be presented as a PNG file. Throws `Error`.
void save_screenshot(const std::string& path, Extent size);

} // namespace surefoot::window
