#include "game/schema.hpp"

#include "game/hash.hpp"

#include <algorithm>
#include <bit>

namespace surefoot::detail {

double read_number(const Field& field, const void* value) {
    switch (field.type) {
    case Scalar::i8: return load<std::int8_t>(value, field.offset);
    case Scalar::i16: return load<std::int16_t>(value, field.offset);
    case Scalar::i32: return load<std::int32_t>(value, field.offset);
    case Scalar::f32: return load<float>(value, field.offset);
    case Scalar::f64: return load<double>(value, field.offset);
    default: return static_cast<double>(read_bits(field, value));
    }
}

void write_number(const Field& field, void* value, double number) {
    if (field.type == Scalar::f64) {
        store(value, field.offset, number);
    } else if (field.type == Scalar::f32) {
        store(value, field.offset, static_cast<float>(number));
    } else {
        write_bits(field, value, static_cast<std::uint64_t>(std::llround(number)));
    }
}

const Field* first_difference(const Schema& schema, const void* a, const void* b) {
    for (const Field& field : schema.fields) {
        if (read_bits(field, a) != read_bits(field, b)) {
            return &field;
        }
    }
    return nullptr;
}

bool all_finite(const Schema& schema, const void* value) {
    return std::all_of(schema.fields.begin(), schema.fields.end(), [&](const Field& field) {
        return !is_floating(field.type) || std::isfinite(read_number(field, value));
    });
}

std::uint32_t buttons_of(const Schema& input_schema, const void* input) {
    std::uint64_t buttons = 0;
    unsigned shift = 0;
    for (const Field& field : input_schema.fields) {
        if (field.buttons && shift < 32) {
            buttons |= read_bits(field, input) << shift;
            shift += bit_width(field.type);
        }
    }
    return static_cast<std::uint32_t>(buttons);
}

void make_idle(const Schema& input_schema, void* input) {
    for (const Field& field : input_schema.fields) {
        if (field.zero_when_idle) {
            write_bits(field, input, 0);
        }
    }
}

std::uint64_t hash_fields(const Schema& schema, const void* value) {
    Hash hash;
    for (const Field& field : schema.fields) {
        hash.add(read_bits(field, value));
    }
    return hash.value();
}

std::uint64_t layout_hash(const GameInfo& game) {
    Hash hash;
    for (const Schema* schema : {&game.input, &game.state}) {
        for (const Field& field : schema->fields) {
            hash.add(field.name).add(static_cast<std::uint64_t>(field.type));
            hash.add(field.visible ? std::bit_cast<std::uint64_t>(field.precision) : 0);
            hash.add(static_cast<std::uint64_t>(field.blend));
            hash.add(read_bits(field, schema->defaults.data()));
        }
    }
    for (const Key& key : game.profile->keys) {
        hash.add(key.name);
        hash.add(std::bit_cast<std::uint64_t>(read_key(key, game.profile->defaults.data())));
    }
    return hash.value();
}

} // namespace surefoot::detail
