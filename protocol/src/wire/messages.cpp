#include "wire/messages.hpp"

#include "wire/flat_buffer.hpp"
#include "wire/snapshot.hpp"
#include "wire/text.hpp"

#include <surefoot/error.hpp>

#include <message_generated.h>

namespace surefoot::detail {
namespace {

using Builder = flatbuffers::FlatBufferBuilder;
using PackedSettings = flatbuffers::Vector<flatbuffers::Offset<fb::Setting>>;

constexpr std::size_t max_key_bytes = 200;

template <class Table> Blob finish(Builder& builder, flatbuffers::Offset<Table> content) {
    builder.Finish(
        fb::CreateMessage(builder, fb::MessageContentTraits<Table>::enum_value, content.Union()));
    return bytes_of(builder);
}

flatbuffers::Offset<PackedSettings> pack_settings(Builder& builder, const Settings& settings) {
    std::vector<flatbuffers::Offset<fb::Setting>> packed;
    for (const auto& [key, value] : settings) {
        packed.push_back(fb::CreateSetting(builder, builder.CreateString(key), value));
    }
    return builder.CreateVector(packed);
}

auto pack(Builder& builder, const Hello& hello) {
    const auto game = builder.CreateString(hello.game);
    const auto name = builder.CreateString(hello.name);
    return fb::CreateHello(builder, hello.protocol, game, hello.game_version, hello.layout_hash,
                           name, hello.spectator, pack_bytes(builder, hello.rejoin_secret));
}

auto pack(Builder& builder, const Welcome& welcome) {
    const auto profile = pack_settings(builder, welcome.profile);
    return fb::CreateWelcome(builder, welcome.number, static_cast<std::uint8_t>(welcome.epoch),
                             static_cast<std::uint32_t>(welcome.player), welcome.level_hash,
                             welcome.level_bytes, welcome.seats, welcome.snapshot_rate,
                             welcome.grace_ticks, profile, welcome.allowance_ticks,
                             pack_bytes(builder, welcome.rejoin_secret));
}

auto pack(Builder& builder, const LevelStatus& status) {
    return fb::CreateLevelStatus(builder, status.welcome, status.loaded);
}

auto pack(Builder& builder, const LevelChunk& chunk) {
    return fb::CreateLevelChunk(builder, pack_bytes(builder, chunk.bytes));
}

auto pack(Builder& builder, const Roster& roster) {
    std::vector<flatbuffers::Offset<fb::RosterEntry>> entries;
    entries.reserve(roster.entries.size());
    for (const auto& [player, name, is_spectator] : roster.entries) {
        entries.push_back(fb::CreateRosterEntryDirect(builder, static_cast<std::uint32_t>(player),
                                                      name ? name->c_str() : nullptr,
                                                      is_spectator));
    }
    return fb::CreateRosterDirect(builder, &entries);
}

auto pack(Builder& builder, const ProfileChange& change) {
    return fb::CreateProfileChange(builder, static_cast<std::uint32_t>(change.player),
                                   change.tick.number,
                                   change.profile ? pack_settings(builder, *change.profile) : 0);
}

auto pack(Builder& builder, const PlatformRun& run) {
    return fb::CreatePlatformStart(builder, static_cast<std::uint16_t>(run.platform),
                                   run.start.number, run.backwards);
}

auto pack(Builder& builder, const GameMessage& message) {
    return fb::CreateGameMessage(builder, pack_bytes(builder, message.bytes),
                                 message.sight.others.ticks, message.sight.own.ticks,
                                 message.type ? static_cast<std::int16_t>(*message.type)
                                              : std::int16_t{-1});
}

auto pack(Builder& builder, const Spectate& spectate) {
    return fb::CreateSpectate(builder, static_cast<std::uint32_t>(spectate.player),
                              spectate.place.x, spectate.place.y, spectate.place.z);
}

std::string unpack_text(const flatbuffers::String& text, std::size_t max_bytes = max_name_bytes) {
    return printable({text.c_str(), text.size()}, max_bytes);
}

Blob unpack_secret(const flatbuffers::Vector<std::uint8_t>* packed) {
    constexpr std::size_t longest = 64;
    return packed != nullptr && packed->size() <= longest ? unpack_bytes(*packed) : Blob{};
}

Settings unpack_settings(const PackedSettings& packed) {
    Settings settings;
    for (const fb::Setting* setting : packed) {
        settings.emplace_back(unpack_text(*setting->key(), max_key_bytes), setting->value());
    }
    return settings;
}

Roster unpack_roster(const fb::Roster& packed) {
    Roster roster;
    for (const fb::RosterEntry* entry : *packed.entries()) {
        roster.entries.push_back({PlayerId{entry->player()}, std::nullopt, entry->spectator()});
        if (entry->name() != nullptr) {
            roster.entries.back().name = unpack_text(*entry->name());
        }
    }
    return roster;
}

ProfileChange unpack_change(const fb::ProfileChange& packed) {
    ProfileChange change{PlayerId{packed.player()}, {packed.tick()}, std::nullopt};
    if (packed.profile() != nullptr) {
        change.profile = unpack_settings(*packed.profile());
    }
    return change;
}

template <class Number> bool is_tick(Number number) {
    return number > static_cast<Number>(-max_tick) && number < static_cast<Number>(max_tick);
}

} // namespace

ProfileChange ProfileChange::of(const ProfileInfo& info, PlayerId player, Tick tick,
                                const Blob& profile) {
    return {player, tick,
            profile.empty() ? std::nullopt : std::optional(settings_of(info, profile.data()))};
}

GameMessage GameMessage::of(Bytes bytes, const Sight& sight) {
    if (bytes.size() > max_game_message_bytes) {
        throw BadInput("a message of " + std::to_string(bytes.size()) +
                       " bytes is over the limit of " + std::to_string(max_game_message_bytes));
    }
    return {{bytes.begin(), bytes.end()}, sight};
}

GameMessage GameMessage::of(const GameInfo& game, GameTypeId type, const void* value,
                            const Sight& sight) {
    const GameTypeInfo& info = game.type(type);
    if (!all_finite(info.value, value)) {
        throw BadInput("the message '" + info.name + "' holds a number that is not finite");
    }
    GameMessage message{Blob(packed_size(info.value.fields)), sight, type};
    pack_fields(info.value.fields, value, message.bytes.data());
    return message;
}

bool GameMessage::unpack(const GameInfo& game, ValueRoom& value) const {
    return type && static_cast<std::size_t>(*type) < game.types.size() &&
           unpack_value(game.type(*type).value, bytes, &value);
}

Blob encode_message(const Message& message) {
    Builder builder;
    return std::visit([&](const auto& content) { return finish(builder, pack(builder, content)); },
                      message);
}

std::optional<Message> decode_message(Bytes bytes) {
    constexpr flatbuffers::uoffset_t max_tables = 1024;
    const Verified<fb::Message> buffer(bytes, max_tables);
    const fb::Message* message = buffer.root();
    if (message == nullptr) {
        return std::nullopt;
    }
    if (const auto* hello = message->content_as_Hello()) {
        return Hello{hello->protocol(),
                     unpack_text(*hello->game()),
                     hello->game_version(),
                     hello->layout_hash(),
                     unpack_text(*hello->name()),
                     hello->spectator(),
                     unpack_secret(hello->rejoin_secret())};
    }
    if (const auto* welcome = message->content_as_Welcome()) {
        return Welcome{welcome->number(),
                       Epoch{welcome->epoch()},
                       PlayerId{welcome->player()},
                       welcome->level_hash(),
                       welcome->level_bytes(),
                       welcome->seats(),
                       welcome->snapshot_rate(),
                       welcome->grace_ticks(),
                       unpack_settings(*welcome->profile()),
                       welcome->allowance_ticks(),
                       unpack_secret(welcome->rejoin_secret())};
    }
    if (const auto* status = message->content_as_LevelStatus()) {
        return LevelStatus{status->welcome(), status->loaded()};
    }
    if (const auto* chunk = message->content_as_LevelChunk()) {
        return LevelChunk{unpack_bytes(*chunk->bytes())};
    }
    if (const auto* roster = message->content_as_Roster()) {
        return unpack_roster(*roster);
    }
    if (const auto* change = message->content_as_ProfileChange();
        change != nullptr && is_tick(change->tick())) {
        return unpack_change(*change);
    }
    if (const auto* run = message->content_as_PlatformStart();
        run != nullptr && is_tick(run->tick())) {
        return PlatformRun{PlatformId{run->platform()}, {run->tick()}, run->backwards()};
    }
    if (const auto* game = message->content_as_GameMessage();
        game != nullptr && game->bytes()->size() <= max_game_message_bytes &&
        is_tick(game->sight_others()) && is_tick(game->sight_own())) {
        return GameMessage{unpack_bytes(*game->bytes()),
                           {TickTime(game->sight_others()), TickTime(game->sight_own())},
                           game->type() < 0 ? std::nullopt
                                            : std::optional(static_cast<GameTypeId>(game->type()))};
    }
    if (const auto* spectate = message->content_as_Spectate()) {
        const Position place{spectate->x(), spectate->y(), spectate->z()};
        if (std::abs(place.x) + std::abs(place.y) + std::abs(place.z) <= max_spectator_distance) {
            return Spectate{PlayerId{spectate->player()}, place};
        }
    }
    return std::nullopt;
}

Settings settings_of(const ProfileInfo& info, const void* profile) {
    Settings settings;
    for (const KeyInfo& key : info.keys) {
        if (key.read(profile) != key.read(info.defaults.data())) {
            settings.emplace_back(key.name, key.read(profile));
        }
    }
    return settings;
}

Blob profile_from(const ProfileInfo& info, const Settings& settings) {
    Blob profile = info.defaults;
    for (const auto& setting : settings) {
        const auto key =
            std::find_if(info.keys.begin(), info.keys.end(),
                         [&](const KeyInfo& known) { return known.name == setting.first; });
        if (key == info.keys.end()) {
            throw BadInput("the profile has an unknown key, " + setting.first);
        }
        key->write(profile.data(), setting.second);
    }
    info.prepare(profile.data());
    return profile;
}

} // namespace surefoot::detail
