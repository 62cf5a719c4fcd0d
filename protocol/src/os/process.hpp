#pragma once

#include <filesystem>

namespace surefoot::os {

/// The running program's file, or nothing if the system does not tell.
std::filesystem::path executable_path();

} // namespace surefoot::os
