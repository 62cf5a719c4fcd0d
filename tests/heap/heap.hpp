#pragma once

#include <cstdint>

namespace surefoot::testing {

/// How often this thread has taken memory from the heap.
std::int64_t allocations();

/// How much of the heap is in use, in a program with one thread.
std::int64_t live_bytes();

} // namespace surefoot::testing
