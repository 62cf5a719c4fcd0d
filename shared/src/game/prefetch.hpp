#pragma once

// Asks the CPU to fetch memory that is about to be used. With a thousand players in one process,
// each one's memory has left the cache by their next turn, and waiting for it piece by piece costs
// more than the work.

#include <algorithm>
#include <cstddef>
#include <iterator>

namespace surefoot::detail {

inline void prefetch([[maybe_unused]] const void* start, [[maybe_unused]] std::size_t size = 1) {
#ifdef __GNUC__
    constexpr std::size_t line = 64;
    const auto* bytes = static_cast<const std::byte*>(start);
    for (std::size_t at = 0; at < size; at += line) {
        __builtin_prefetch(bytes + at);
    }
    if (size > 1) {
        __builtin_prefetch(bytes + size - 1);
    }
    asm volatile(""); // or GCC takes a caller that only prefetches for dead code
#endif
}

template <class T> void prefetch_object(const T& object) { prefetch(&object, sizeof object); }

/// For an object whose busy members come first, and whose buffers come last.
template <std::size_t Size, class T> void prefetch_start(const T& object) {
    prefetch(&object, std::min(Size, sizeof object));
}

template <class Range> void prefetch_all(const Range& values) {
    prefetch(std::data(values), std::size(values) * sizeof *std::data(values));
}

} // namespace surefoot::detail
