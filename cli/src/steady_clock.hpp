#pragma once

#include <surefoot/time.hpp>

namespace surefoot::cli {

/// The clock that the programs pace themselves by.
inline Time steady_now() { return std::chrono::steady_clock::now().time_since_epoch(); }

} // namespace surefoot::cli
