#pragma once

#include <bit>
#include <cstdint>
#include <span>

namespace surefoot::detail {

/// A distance or a priority in the high half, and what it belongs to in the low one. Non-negative
/// floats sort as their bits do.
using Rank = std::uint64_t;

inline Rank ranked(float key, unsigned index) {
    return Rank{std::bit_cast<std::uint32_t>(key)} << 32U | index;
}
inline float key_of(Rank rank) {
    return std::bit_cast<float>(static_cast<std::uint32_t>(rank >> 32U));
}
inline std::uint16_t index_of(Rank rank) { return static_cast<std::uint16_t>(rank); }

/// Moves the `count` lowest to the front, the highest of them last.
std::span<Rank> lowest(std::span<Rank> ranks, std::size_t count);

/// A positive key with a seat in its low bits, so that no two are equal. 0 stands for none.
using SeatRank = std::int32_t;

inline SeatRank seat_rank(float key, unsigned seat) {
    constexpr SeatRank seat_bits = 2047;
    return (std::bit_cast<SeatRank>(key) & ~seat_bits) | static_cast<SeatRank>(seat);
}

/// A rank above 0 that only the `count` highest reach. Unlike `lowest` it moves nothing, and from
/// a good guess it takes only a few passes.
SeatRank cut_for_highest(std::span<const SeatRank> ranks, std::size_t count, SeatRank guess);

} // namespace surefoot::detail
