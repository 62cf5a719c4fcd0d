#pragma once

// Asks the CPU to fetch memory that is about to be used. With a thousand players in one process,
// each one's memory has left the cache by their next turn, and waiting for it piece by piece costs
// more than the work.

#include <surefoot/detail/compiler.hpp>

#include <array>
#include <cstddef>
#include <iterator>
#include <span>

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

/// Memory to fetch a little at a time, between pieces of other work. Asked for much at once, a CPU
/// waits or drops most of it.
class PrefetchQueue {
public:
    void clear() { next_ = count_ = 0; }
    template <class Range> void add(const Range& values) {
        parts_.at(count_++) = std::as_bytes(std::span(values));
    }

    void fetch_some() {
        constexpr std::size_t at_once = 6 * cache_line_bytes;
        if (next_ == count_) {
            return;
        }
        if (std::span<const std::byte>& part = parts_[next_]; part.size() > at_once) {
            for (std::size_t at = 0; at < at_once; at += cache_line_bytes) {
                SUREFOOT_PREFETCH(&part[at]);
            }
            part = part.subspan(at_once);
        } else {
            prefetch_all(part);
            ++next_;
        }
    }

    void fetch_rest() {
        for (; next_ < count_; ++next_) {
            prefetch_all(parts_[next_]);
        }
    }

private:
    std::array<std::span<const std::byte>, 6> parts_;
    std::size_t count_ = 0;
    std::size_t next_ = 0;
};

} // namespace surefoot::detail
