#pragma once

#include "os/process.hpp"

#include <cstddef>

namespace surefoot::cli {

/// Asks that the heap of this many players lie on huge pages. With hundreds, each one's memory has
/// left the CPU's address cache by its next tick. It does nothing for few players.
inline void prefer_huge_heap(int players, std::size_t bytes_each) {
    constexpr int many = 256;
    if (players >= many) {
        os::prefer_huge_heap(players * bytes_each);
    }
}

} // namespace surefoot::cli
