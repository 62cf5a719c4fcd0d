#include "recording/chunk.hpp"

#include "wire/flat_buffer.hpp"

#include <surefoot/error.hpp>

#include <recording_generated.h>
#include <sodium.h>

#include <algorithm>
#include <bit>

namespace surefoot::detail {
namespace {

static_assert(std::endian::native == std::endian::little, "recordings are little-endian");

using Builder = flatbuffers::FlatBufferBuilder;
template <class Table> using Tables = flatbuffers::Vector<flatbuffers::Offset<Table>>;

constexpr std::size_t max_label_bytes = 256;
constexpr std::size_t max_choices = 256;

void append(Blob& file, const void* first, std::size_t size) {
    const std::size_t at = file.size();
    file.resize(at + size);
    if (size > 0) {
        std::memcpy(file.data() + at, first, size);
    }
}

auto pack_fields(Builder& builder, const std::vector<FieldInfo>& fields) {
    std::vector<flatbuffers::Offset<fb::RecordedField>> packed;
    packed.reserve(fields.size());
    for (const FieldInfo& field : fields) {
        packed.push_back(fb::CreateRecordedField(builder, builder.CreateString(field.name),
                                                 static_cast<std::uint8_t>(field.type)));
    }
    return builder.CreateVector(packed);
}

bool unpack_fields(const Tables<fb::RecordedField>& packed, std::vector<FieldInfo>& fields) {
    for (const fb::RecordedField* field : packed) {
        const auto type = static_cast<ScalarType>(field->type());
        if (fields.size() == max_recorded_fields || type > ScalarType::f64 ||
            field->name()->size() > max_label_bytes) {
            return false;
        }
        fields.push_back({field->name()->str(), 0, type});
    }
    return true;
}

bool unpack_keys(const Tables<fb::RecordedKey>& packed, std::vector<KeyInfo>& keys) {
    for (const fb::RecordedKey* key : packed) {
        const auto type = static_cast<KeyType>(key->type());
        if (keys.size() == max_recorded_fields || type > KeyType::choice ||
            key->name()->size() > max_label_bytes || key->choices()->size() > max_choices) {
            return false;
        }
        keys.push_back({key->name()->str(), type});
        for (const flatbuffers::String* choice : *key->choices()) {
            if (choice->size() > max_label_bytes) {
                return false;
            }
            keys.back().choices.push_back(choice->str());
        }
    }
    return true;
}

bool unpack_types(const Tables<fb::RecordedType>& packed, std::vector<RecordedType>& types) {
    for (const fb::RecordedType* type : packed) {
        if (types.size() == max_game_types || type->name()->size() > max_label_bytes) {
            return false;
        }
        types.push_back({type->name()->str(), {}, type->is_command()});
        if (!unpack_fields(*type->fields(), types.back().fields)) {
            return false;
        }
    }
    return true;
}

template <class Item> void check_recordable(const std::vector<Item>& items, std::size_t most) {
    if (items.size() > most) {
        throw BadInput("a game with a list of over " + std::to_string(most) +
                       " fields, keys or types cannot be recorded");
    }
    for (const Item& item : items) {
        if (item.name.size() > max_label_bytes) {
            throw BadInput("the name '" + item.name + "' cannot be recorded: it has over " +
                           std::to_string(max_label_bytes) + " bytes");
        }
    }
}

bool in_range(std::int64_t tick) { return tick >= -max_recorded_tick && tick <= max_recorded_tick; }

std::optional<Chunk> unpack(const fb::Header& packed) {
    RecordingHeader header{packed.game()->str(), packed.simulation_version(), packed.tick_rate()};
    if (header.tick_rate < 10 || header.tick_rate > 240 ||
        !unpack_fields(*packed.input(), header.input) ||
        !unpack_fields(*packed.state(), header.state) ||
        !unpack_keys(*packed.keys(), header.keys) ||
        (packed.types() != nullptr && !unpack_types(*packed.types(), header.types)) ||
        (packed.step_event() != nullptr &&
         !unpack_fields(*packed.step_event(), header.step_event))) {
        return std::nullopt;
    }
    return header;
}

std::optional<Chunk> unpack(const fb::LevelChange& packed) {
    if (!in_range(packed.tick())) {
        return std::nullopt;
    }
    return LevelChange{{packed.tick()}, unpack_bytes(*packed.level())};
}

std::optional<Chunk> unpack(const fb::Stretch& packed) {
    if (!in_range(packed.from()) || !in_range(packed.to()) || packed.to() < packed.from() ||
        !in_range(packed.level_since())) {
        return std::nullopt;
    }
    Stretch stretch{
        {packed.from()}, {packed.to()}, packed.key(), {}, unpack_bytes(*packed.entries())};
    if (packed.objects() != nullptr) {
        stretch.objects = unpack_bytes(*packed.objects());
    }
    stretch.trail = packed.trail();
    stretch.level_checksum = packed.level_checksum();
    stretch.level_since = {packed.level_since()};
    for (flatbuffers::uoffset_t i = 0; i < packed.runs()->size(); ++i) {
        const fb::PlatformRun run = element(*packed.runs(), i);
        if (!in_range(run.start())) {
            return std::nullopt;
        }
        stretch.runs.push_back({PlatformId{run.platform()}, {run.start()}, run.backwards()});
    }
    return stretch;
}

} // namespace

RecordingHeader header_of(const GameInfo& game, int tick_rate) {
    RecordingHeader header{game.name,         game.version,      tick_rate,
                           game.input.fields, game.state.fields, game.profile.keys};
    header.step_event = value_info<Event>().fields;
    for (const GameTypeInfo& type : game.types) {
        check_recordable(type.value.fields, max_recorded_fields);
        header.types.push_back({type.name, type.value.fields, static_cast<bool>(type.apply)});
    }
    check_recordable(header.input, max_recorded_fields);
    check_recordable(header.state, max_recorded_fields);
    check_recordable(header.keys, max_recorded_fields);
    check_recordable(header.types, max_game_types);
    return header;
}

Blob recording_preamble() {
    Blob preamble;
    append(preamble, recording_magic.data(), recording_magic.size());
    append(preamble, &recording_format, sizeof recording_format);
    return preamble;
}

std::uint64_t chunk_checksum(Bytes payload) {
    constexpr std::array<unsigned char, crypto_shorthash_siphash24_KEYBYTES> zero_key{};
    std::array<unsigned char, crypto_shorthash_siphash24_BYTES> sum{};
    crypto_shorthash_siphash24(sum.data(), reinterpret_cast<const unsigned char*>(payload.data()),
                               payload.size(), zero_key.data());
    return std::bit_cast<std::uint64_t>(sum);
}

void append_chunk(Blob& file, Bytes payload) {
    const auto size = static_cast<std::uint32_t>(payload.size());
    const std::uint64_t checksum = chunk_checksum(payload);
    append(file, &size, sizeof size);
    append(file, &checksum, sizeof checksum);
    append(file, payload.data(), payload.size());
}

std::optional<Chunk> decode_chunk(Bytes payload) {
    const Verified<fb::Chunk> buffer(payload, (max_game_types + 4) * (max_recorded_fields + 1));
    const fb::Chunk* chunk = buffer.root();
    switch (chunk != nullptr ? chunk->content_type() : fb::Content::NONE) {
    case fb::Content::Header: return unpack(*chunk->content_as_Header());
    case fb::Content::LevelChange: return unpack(*chunk->content_as_LevelChange());
    case fb::Content::Stretch: return unpack(*chunk->content_as_Stretch());
    case fb::Content::End: return RecordingEnd{};
    default: return std::nullopt;
    }
}

struct ChunkEncoder::Buffers {
    Builder builder;
    Blob chunk;

    template <class Table> Bytes finish(flatbuffers::Offset<Table> content) {
        builder.Finish(
            fb::CreateChunk(builder, fb::ContentTraits<Table>::enum_value, content.Union()));
        chunk.clear();
        append_chunk(chunk,
                     std::as_bytes(std::span(builder.GetBufferPointer(), builder.GetSize())));
        builder.Clear();
        return chunk;
    }
};

ChunkEncoder::ChunkEncoder() : buffers_(std::make_unique<Buffers>()) {}
ChunkEncoder::~ChunkEncoder() = default;

Bytes ChunkEncoder::encode(const RecordingHeader& header) {
    Builder& builder = buffers_->builder;
    std::vector<flatbuffers::Offset<fb::RecordedKey>> keys;
    for (const KeyInfo& key : header.keys) {
        const auto choices = builder.CreateVectorOfStrings(key.choices);
        keys.push_back(fb::CreateRecordedKey(builder, builder.CreateString(key.name),
                                             static_cast<std::uint8_t>(key.type), choices));
    }
    std::vector<flatbuffers::Offset<fb::RecordedType>> types;
    for (const RecordedType& type : header.types) {
        const auto fields = pack_fields(builder, type.fields);
        types.push_back(fb::CreateRecordedType(builder, builder.CreateString(type.name), fields,
                                               type.is_command));
    }
    const auto packed_keys = builder.CreateVector(keys);
    const auto packed_types = builder.CreateVector(types);
    const auto step_event = pack_fields(builder, header.step_event);
    const auto game = builder.CreateString(header.game);
    const auto input = pack_fields(builder, header.input);
    const auto state = pack_fields(builder, header.state);
    return buffers_->finish(fb::CreateHeader(builder, game, header.simulation_version,
                                             header.tick_rate, input, state, packed_keys,
                                             packed_types, step_event));
}

Bytes ChunkEncoder::encode(const LevelChange& change) {
    Builder& builder = buffers_->builder;
    return buffers_->finish(
        fb::CreateLevelChange(builder, change.tick.number, pack_bytes(builder, change.level)));
}

Bytes ChunkEncoder::encode(const Stretch& stretch) {
    Builder& builder = buffers_->builder;
    const auto entries = pack_bytes(builder, stretch.entries);
    const auto objects =
        stretch.objects.empty() ? decltype(entries){} : pack_bytes(builder, stretch.objects);
    fb::PlatformRun* next = nullptr;
    const auto runs = builder.CreateUninitializedVectorOfStructs(stretch.runs.size(), &next);
    for (const PlatformRun& run : stretch.runs) {
        *next++ = {run.start.number, static_cast<std::uint16_t>(run.platform), run.backwards};
    }
    return buffers_->finish(fb::CreateStretch(builder, stretch.from.number, stretch.to.number,
                                              stretch.key, runs, entries, objects, stretch.trail,
                                              stretch.level_checksum, stretch.level_since.number));
}

Bytes ChunkEncoder::encode(RecordingEnd /*end*/) {
    return buffers_->finish(fb::CreateEnd(buffers_->builder));
}

} // namespace surefoot::detail
