#include "game/schema.hpp"

#include "game/hash.hpp"

#include <algorithm>
#include <bit>

namespace surefoot::detail {

double read_scalar(ScalarType type, const void* object, std::size_t offset) {
    switch (type) {
    case ScalarType::boolean:
    case ScalarType::u8: return load<std::uint8_t>(object, offset);
    case ScalarType::i8: return load<std::int8_t>(object, offset);
    case ScalarType::u16: return load<std::uint16_t>(object, offset);
    case ScalarType::i16: return load<std::int16_t>(object, offset);
    case ScalarType::u32: return load<std::uint32_t>(object, offset);
    case ScalarType::i32: return load<std::int32_t>(object, offset);
    case ScalarType::f32: return load<float>(object, offset);
    case ScalarType::f64: break;
    }
    return load<double>(object, offset);
}

void write_scalar(ScalarType type, void* object, std::size_t offset, double number) {
    if (type == ScalarType::f64) {
        store(object, offset, number);
    } else if (type == ScalarType::f32) {
        store(object, offset, static_cast<float>(number));
    } else {
        write_bits(type, object, offset, static_cast<std::uint64_t>(std::llround(number)));
    }
}

std::size_t append_member(Blob& value, std::size_t size, std::size_t alignment) {
    // Values lie side by side in rings, so each stays a whole number of the widest member.
    const auto rounded = [](std::size_t bytes, std::size_t to) {
        return (bytes + to - 1) / to * to;
    };
    const std::size_t offset = rounded(value.size(), alignment);
    value.resize(rounded(offset + size, alignof(double)));
    return offset;
}

std::size_t packed_size(std::span<const FieldInfo> fields) {
    std::size_t size = 0;
    for (const FieldInfo& field : fields) {
        size += byte_width(field.type);
    }
    return size;
}

void pack_fields(std::span<const FieldInfo> fields, const void* value, std::byte* out) {
    for (const FieldInfo& field : fields) {
        out = std::copy_n(static_cast<const std::byte*>(value) + field.offset,
                          byte_width(field.type), out);
    }
}

bool unpack_fields(std::span<const FieldInfo> fields, std::span<const std::byte> packed,
                   void* value) {
    static_assert(std::endian::native == std::endian::little, "packed values are little-endian");
    if (packed.size() != packed_size(fields)) {
        return false;
    }
    for (const FieldInfo& field : fields) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, packed.data(), byte_width(field.type));
        packed = packed.subspan(byte_width(field.type));
        write_bits(field, value, bits);
        if (!std::isfinite(field.read(value))) {
            return false;
        }
    }
    return true;
}

bool unpack_value(const ValueInfo& info, std::span<const std::byte> packed, void* value) {
    std::memcpy(value, info.defaults.data(), info.defaults.size());
    return unpack_fields(info.fields, packed, value);
}

const FieldInfo* first_difference(const ValueInfo& schema, const void* a, const void* b) {
    for (const FieldInfo& field : schema.fields) {
        if (read_bits(field, a) != read_bits(field, b)) {
            return &field;
        }
    }
    return nullptr;
}

bool all_finite(const ValueInfo& schema, const void* value) {
    return std::all_of(schema.fields.begin(), schema.fields.end(), [&](const FieldInfo& field) {
        return !is_floating(field.type) || std::isfinite(field.read(value));
    });
}

std::uint32_t buttons_of(const ValueInfo& input_schema, const void* input) {
    std::uint64_t buttons = 0;
    unsigned shift = 0;
    for (const FieldInfo& field : input_schema.fields) {
        if (field.buttons && shift < 32) {
            buttons |= read_bits(field, input) << shift;
            shift += bit_width(field.type);
        }
    }
    return static_cast<std::uint32_t>(buttons);
}

void make_idle(const ValueInfo& input_schema, void* input) {
    for (const FieldInfo& field : input_schema.fields) {
        if (field.zero_when_idle) {
            write_bits(field, input, 0);
        }
    }
}

std::uint64_t layout_hash(const GameInfo& game) {
    Hash hash;
    const auto add_value = [&hash](const ValueInfo& value) {
        for (const FieldInfo& field : value.fields) {
            hash.add(field.name).add(static_cast<std::uint64_t>(field.type));
            hash.add(field.visible ? std::bit_cast<std::uint64_t>(field.precision) : 0);
            hash.add(static_cast<std::uint64_t>(field.blend));
            hash.add(field.zero_when_idle ? 1 : 0).add(field.buttons ? 1 : 0);
            hash.add(static_cast<std::uint64_t>(field.audience)).add(field.kept_on_respawn ? 1 : 0);
            hash.add(std::bit_cast<std::uint64_t>(field.snaps_over)).add(field.projectile);
            hash.add(read_bits(field, value.defaults.data()));
        }
    };
    add_value(game.input);
    add_value(game.state);
    for (const GameTypeInfo& type : game.types) {
        hash.add(type.name).add(static_cast<std::uint64_t>(type.kind)).add(type.apply ? 1 : 0);
        add_value(type.value);
    }
    for (const KeyInfo& key : game.profile.keys) {
        hash.add(key.name);
        hash.add(std::bit_cast<std::uint64_t>(key.read(game.profile.defaults.data())));
    }
    return hash.value();
}

} // namespace surefoot::detail
