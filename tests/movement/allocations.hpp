#pragma once

#include <cstddef>

namespace surefoot::testing {

/// How often this program has called `new`.
std::size_t allocations();

} // namespace surefoot::testing
