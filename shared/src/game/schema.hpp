#pragma once

// Reading, writing and comparing a game's values through their declared fields.

#include <surefoot/game.hpp>

#include <cstring>

namespace surefoot::detail {

/// An input, a state or a profile of a game whose types are erased.
using Blob = std::vector<std::byte>;

/// What a game may declare, and what Surefoot's own newer fields may add to that.
inline constexpr std::size_t max_input_bytes = 128;
inline constexpr std::size_t max_game_state_bytes = 640;
inline constexpr std::size_t max_state_bytes = max_game_state_bytes + 256;
inline constexpr std::size_t max_game_visible_fields = 48;
inline constexpr std::size_t max_visible_fields = max_game_visible_fields + 16;
/// Of a game's further types: how many, and the bytes of one in memory and of its fields.
inline constexpr std::size_t max_game_types = 128;
inline constexpr std::size_t max_value_size = 1024;
inline constexpr std::size_t max_value_bytes = 512;
inline constexpr std::size_t max_command_bytes = 128;
inline constexpr std::size_t max_entities = 32'768;

/// Room for any one of a game's further types.
struct alignas(double) ValueRoom {
    std::array<std::byte, max_value_size> bytes;
};

template <class T> T load(const void* object, std::size_t offset) {
    T value;
    std::memcpy(&value, static_cast<const std::byte*>(object) + offset, sizeof value);
    return value;
}

template <class T> void store(void* object, std::size_t offset, T value) {
    std::memcpy(static_cast<std::byte*>(object) + offset, &value, sizeof value);
}

inline constexpr std::array<std::uint8_t, 9> byte_widths{1, 1, 1, 2, 2, 4, 4, 4, 8};

constexpr unsigned byte_width(ScalarType type) {
    return byte_widths[static_cast<std::size_t>(type)];
}

constexpr unsigned bit_width(ScalarType type) {
    return type == ScalarType::boolean ? 1 : byte_width(type) * 8;
}

constexpr bool is_floating(ScalarType type) {
    return type == ScalarType::f32 || type == ScalarType::f64;
}

/// A field's exact bits, zero-extended.
inline std::uint64_t read_bits(const FieldInfo& field, const void* value) {
    switch (byte_width(field.type)) {
    case 1: return load<std::uint8_t>(value, field.offset);
    case 2: return load<std::uint16_t>(value, field.offset);
    case 4: return load<std::uint32_t>(value, field.offset);
    default: return load<std::uint64_t>(value, field.offset);
    }
}

/// Keeps only as many bits as the field has, so that any number makes a valid bool.
inline void write_bits(ScalarType type, void* value, std::size_t offset, std::uint64_t bits) {
    switch (bit_width(type)) {
    case 1: store(value, offset, (bits & 1U) != 0); break;
    case 8: store(value, offset, static_cast<std::uint8_t>(bits)); break;
    case 16: store(value, offset, static_cast<std::uint16_t>(bits)); break;
    case 32: store(value, offset, static_cast<std::uint32_t>(bits)); break;
    default: store(value, offset, bits); break;
    }
}

inline void write_bits(const FieldInfo& field, void* value, std::uint64_t bits) {
    write_bits(field.type, value, field.offset, bits);
}

double read_scalar(ScalarType type, const void* object, std::size_t offset);

/// Integers are rounded, and wrap if they do not fit.
void write_scalar(ScalarType type, void* object, std::size_t offset, double number);

/// Makes room for an aligned member at the end of a value, and returns its offset.
std::size_t append_member(Blob& value, std::size_t size, std::size_t alignment);

/// The bytes of these fields, end to end.
std::size_t packed_size(std::span<const FieldInfo> fields);

/// Writes `packed_size` bytes.
void pack_fields(std::span<const FieldInfo> fields, const void* value, std::byte* out);

/// False if the size is wrong or a number is not finite.
bool unpack_fields(std::span<const FieldInfo> fields, std::span<const std::byte> packed,
                   void* value);

/// The same for a whole value, whose undeclared members get their defaults.
bool unpack_value(const ValueInfo& info, std::span<const std::byte> packed, void* value);

/// The first field whose bits differ, or null.
const FieldInfo* first_difference(const ValueInfo& schema, const void* a, const void* b);

bool all_finite(const ValueInfo& schema, const void* value);

/// The input's buttons, or 0 if it declares none.
std::uint32_t buttons_of(const ValueInfo& input_schema, const void* input);

/// Turns an input into that of a player who is no longer heard.
void make_idle(const ValueInfo& input_schema, void* input);

/// Covers the names, types and marks of a game's fields and keys, which both ends must agree on.
std::uint64_t layout_hash(const GameInfo& game);

} // namespace surefoot::detail
