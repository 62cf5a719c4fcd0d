#pragma once

#include <cstdint>

namespace surefoot::test {

/// What this program has asked of `new`, which heap.cpp replaces.
struct Heap {
    std::int64_t allocations = 0;
    std::int64_t live_bytes = 0;
};

Heap heap();

} // namespace surefoot::test
