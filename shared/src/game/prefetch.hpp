#pragma once

// Asks the CPU to fetch memory that is about to be used. With a thousand players in one process,
// each one's memory has left the cache by their next turn, and waiting for it piece by piece costs
// more than the work.

#include "collision/cache_contents.hpp"

#include <surefoot/detail/compiler.hpp>

#include <cstddef>
#include <iterator>

namespace surefoot::detail {

inline constexpr std::size_t cache_line_bytes = 64;

inline void prefetch(const void* start, std::size_t size = 1) {
    const auto* bytes = static_cast<const std::byte*>(start);
    for (std::size_t at = 0; at < size; at += cache_line_bytes) {
        SUREFOOT_PREFETCH(bytes + at);
    }
    if (size > 1) {
        SUREFOOT_PREFETCH(bytes + size - 1);
    }
    SUREFOOT_SIDE_EFFECT(); // or GCC takes a caller that only prefetches for dead code
}

template <class T> void prefetch_object(const T& object) { prefetch(&object, sizeof object); }

template <class Range> void prefetch_all(const Range& values) {
    prefetch(std::data(values), std::size(values) * sizeof *std::data(values));
}

/// Fetches all of a cache but its blocks of triangles. `prefetch_triangles` and every step read it.
inline void prefetch_summary(CollisionCache& cache) {
    const CacheContents& contents = contents_of(cache);
    const auto* start = reinterpret_cast<const std::byte*>(&contents);
    const auto* end = reinterpret_cast<const std::byte*>(contents.patch.first_block());
    prefetch(start, static_cast<std::size_t>(end - start));
}

/// Fetches what the last scan read, which the next one most likely reads too.
inline void prefetch_triangles(CollisionCache& cache) {
    for (const auto bytes : contents_of(cache).patch.last_read()) {
        prefetch_all(bytes);
    }
}

} // namespace surefoot::detail
