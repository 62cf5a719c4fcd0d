#pragma once

#include "game/schema.hpp"

namespace surefoot::detail {

/// The hash of a predicted state that goes with each input. It depends on the fields' values and
/// their order, and not on where a compiler has put them.
class ShortHash {
public:
    explicit ShortHash(const ValueInfo& state_schema);

    /// Salted with the tick, so that two states that collide once do not collide for as long as the
    /// player stands still.
    [[nodiscard]] std::uint16_t of(const void* state, Tick tick) const;

private:
    template <class Word> std::uint64_t sum(const void* state, std::size_t group) const;

    /// Those of 1 byte, then of 2, 4 and 8, so that no branch depends on a field.
    std::vector<std::uint32_t> offsets_;
    std::array<std::size_t, 5> group_starts_{};
};

} // namespace surefoot::detail
