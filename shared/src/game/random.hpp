#pragma once

#include "game/hash.hpp"

namespace surefoot::detail {

/// SplitMix64. The standard distributions differ between libraries, and a seed must not.
class Random {
public:
    explicit constexpr Random(std::uint64_t seed, std::uint64_t stream = 0)
        : state_(Hash().add(seed).add(stream).value()) {}

    constexpr std::uint64_t next() { return scramble(state_ += 0x9e3779b97f4a7c15U); }
    /// From 0 up to 1.
    constexpr double unit() { return static_cast<double>(next() >> 11U) * 0x1p-53; }
    constexpr double between(double low, double high) { return low + (high - low) * unit(); }
    constexpr bool chance(double probability) { return unit() < probability; }
    /// From 0 up to `count`.
    constexpr std::uint64_t below(std::uint64_t count) { return next() % count; }

private:
    std::uint64_t state_;
};

} // namespace surefoot::detail
