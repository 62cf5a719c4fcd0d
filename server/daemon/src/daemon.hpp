#pragma once

#include "settings.hpp"

namespace surefoot::server_program {

/// The life of the process, from loading the level to the exit code.
int run_daemon(const Settings& settings, Time launch);

} // namespace surefoot::server_program
