#pragma once

#include "collision/cache_contents.hpp"
#include "game/prefetch.hpp"

namespace surefoot::detail {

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
