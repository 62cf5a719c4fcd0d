#pragma once

#include <cstddef>

namespace surefoot::testing {

/// How often this thread has taken memory from the heap.
std::size_t allocations();

} // namespace surefoot::testing
