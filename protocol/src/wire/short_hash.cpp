#include "wire/short_hash.hpp"

#include "game/hash.hpp"

namespace surefoot::detail {

ShortHash::ShortHash(const ValueInfo& state_schema) {
    for (std::size_t group = 0; group + 1 < group_starts_.size(); ++group) {
        for (const FieldInfo& field : state_schema.fields) {
            if (byte_width(field.type) == 1U << group) {
                offsets_.push_back(static_cast<std::uint32_t>(field.offset));
            }
        }
        group_starts_[group + 1] = offsets_.size();
    }
}

// Unlike in `ValueInfo::hash`, no field waits for the one before it.
template <class Word> std::uint64_t ShortHash::sum(const void* state, std::size_t group) const {
    std::uint64_t total = 0;
    for (std::size_t index = group_starts_[group]; index < group_starts_[group + 1]; ++index) {
        total += stir(load<Word>(state, offsets_[index]) ^ (index + 1) * 0xbf58476d1ce4e5b9U);
    }
    return total;
}

std::uint16_t ShortHash::of(const void* state, Tick tick) const {
    const std::uint64_t total = sum<std::uint8_t>(state, 0) + sum<std::uint16_t>(state, 1) +
                                sum<std::uint32_t>(state, 2) + sum<std::uint64_t>(state, 3);
    return static_cast<std::uint16_t>(
        Hash().add(total).add(static_cast<std::uint64_t>(tick.number)).value());
}

} // namespace surefoot::detail
