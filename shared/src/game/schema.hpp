#pragma once

// Reading, writing and comparing a game's values through their declared fields.

#include <surefoot/game.hpp>

#include <cstring>

namespace surefoot::detail {

/// An input, a state or a profile of a game whose types are erased.
using Blob = std::vector<std::byte>;

template <class T> T load(const void* object, std::size_t offset) {
    T value;
    std::memcpy(&value, static_cast<const std::byte*>(object) + offset, sizeof value);
    return value;
}

template <class T> void store(void* object, std::size_t offset, T value) {
    std::memcpy(static_cast<std::byte*>(object) + offset, &value, sizeof value);
}

constexpr unsigned byte_width(Scalar type) {
    constexpr std::array<unsigned, 9> widths{1, 1, 1, 2, 2, 4, 4, 4, 8};
    return widths[static_cast<std::size_t>(type)];
}

constexpr unsigned bit_width(Scalar type) {
    return type == Scalar::boolean ? 1 : byte_width(type) * 8;
}

constexpr bool is_floating(Scalar type) { return type == Scalar::f32 || type == Scalar::f64; }

/// A field's exact bits, zero-extended.
inline std::uint64_t read_bits(const Field& field, const void* value) {
    switch (byte_width(field.type)) {
    case 1: return load<std::uint8_t>(value, field.offset);
    case 2: return load<std::uint16_t>(value, field.offset);
    case 4: return load<std::uint32_t>(value, field.offset);
    default: return load<std::uint64_t>(value, field.offset);
    }
}

/// Keeps only as many bits as the field has, so that any number makes a valid bool.
inline void write_bits(const Field& field, void* value, std::uint64_t bits) {
    switch (bit_width(field.type)) {
    case 1: store(value, field.offset, (bits & 1U) != 0); break;
    case 8: store(value, field.offset, static_cast<std::uint8_t>(bits)); break;
    case 16: store(value, field.offset, static_cast<std::uint16_t>(bits)); break;
    case 32: store(value, field.offset, static_cast<std::uint32_t>(bits)); break;
    default: store(value, field.offset, bits); break;
    }
}

double read_number(const Field& field, const void* value);

/// Integers are rounded, and wrap if they do not fit.
void write_number(const Field& field, void* value, double number);

/// The first field whose bits differ, or null.
const Field* first_difference(const Schema& schema, const void* a, const void* b);

bool all_finite(const Schema& schema, const void* value);

/// The input's buttons, or 0 if it declares none.
std::uint32_t buttons_of(const Schema& input_schema, const void* input);

/// Turns an input into that of a player who is no longer heard.
void make_idle(const Schema& input_schema, void* input);

/// Covers the names, types and marks of a game's fields and keys, which both ends must agree on.
std::uint64_t layout_hash(const GameInfo& game);

inline Body& body_of(const GameInfo& game, void* state) {
    return *reinterpret_cast<Body*>(static_cast<std::byte*>(state) + game.body_offset);
}

inline const Body& body_of(const GameInfo& game, const void* state) {
    return *reinterpret_cast<const Body*>(static_cast<const std::byte*>(state) + game.body_offset);
}

/// A key's value as a number: a switch is 0 or 1, a choice its index, a duration its seconds.
double read_key(const Key& key, const void* profile);

/// Throws `BadInput`, naming the key, if the value is out of range or not finite.
void write_key(const Key& key, void* profile, double value);

} // namespace surefoot::detail
