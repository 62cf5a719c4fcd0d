#pragma once

#include <cstddef>
#include <span>

namespace surefoot::detail {

/// Asks the CPU to fetch memory that is about to be read. With a thousand clients in one process a
/// baseline is never in the cache, and waiting for each in turn costs more than coding it.
template <class T> void prefetch([[maybe_unused]] std::span<const T> values) {
#ifdef __GNUC__
    constexpr std::size_t line = 64;
    const auto bytes = std::as_bytes(values);
    for (std::size_t at = 0; at < bytes.size(); at += line) {
        __builtin_prefetch(&bytes[at]);
    }
    if (!bytes.empty()) {
        __builtin_prefetch(&bytes.back());
    }
    asm volatile(""); // or GCC takes a caller that only prefetches for dead code
#endif
}

} // namespace surefoot::detail
