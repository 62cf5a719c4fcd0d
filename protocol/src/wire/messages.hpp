#pragma once

// The reliable messages of schemas/message.fbs, as plain values.

#include "wire/input_packet.hpp"
#include "wire/version.hpp"

#include <variant>

namespace surefoot::detail {

inline constexpr std::size_t max_game_message_bytes = std::size_t{16} * 1024;
inline constexpr int max_players = 4000;
inline constexpr int max_visible = 1024;
inline constexpr int max_allowance_seconds = 5;
/// The sum of the sizes of a spectator's coordinates, in metres.
inline constexpr double max_spectator_distance = 1e6;

/// Keys that differ from the game's defaults, by name.
using Settings = std::vector<std::pair<std::string, double>>;

struct Hello {
    std::uint16_t protocol = protocol_version;
    std::string game;
    std::uint32_t game_version = 0;
    std::uint64_t layout_hash = 0;
    std::string name;
    bool spectator = false;
    Blob rejoin_secret{};
};

struct Welcome {
    /// Counts the welcomes of one connection.
    std::uint32_t number = 0;
    Epoch epoch{};
    PlayerId player = PlayerId::none;
    std::uint64_t level_hash = 0;
    std::uint64_t level_bytes = 0;
    std::uint16_t seats = 0;
    std::uint16_t snapshot_rate = 0;
    std::uint16_t grace_ticks = 0;
    Settings profile;
    std::uint16_t allowance_ticks = 0;
    Blob rejoin_secret{};
};

struct LevelStatus {
    /// The number of the welcome that it answers.
    std::uint32_t welcome = 0;
    bool loaded = false;
};

struct LevelChunk {
    Blob bytes;
};

struct Roster {
    struct Entry {
        PlayerId player = PlayerId::none;
        /// Nothing for a player who has gone.
        std::optional<std::string> name;
        bool is_spectator = false;
    };
    std::vector<Entry> entries;
};

struct ProfileChange {
    PlayerId player = PlayerId::none;
    Tick tick;
    /// Nothing for a player who goes back to the shared profile.
    std::optional<Settings> profile;

    /// Takes a profile as `ProfileSchedule` holds it.
    static ProfileChange of(const ProfileInfo& info, PlayerId player, Tick tick,
                            const Blob& profile);
};

struct GameMessage {
    Blob bytes;
    Sight sight;
    /// Of a typed message, whose bytes are its packed fields.
    std::optional<GameTypeId> type{};

    /// Throws `BadInput` if the message is too large.
    static GameMessage of(Bytes bytes, const Sight& sight = {});
    /// Throws `BadInput` if a number is not finite.
    static GameMessage of(const GameInfo& game, GameTypeId type, const void* value,
                          const Sight& sight = {});
    /// False unless it is a whole value of one of the game's types.
    [[nodiscard]] bool unpack(const GameInfo& game, ValueRoom& value) const;
};

/// Where a spectator looks from: a player if they are there, or else the place.
struct Spectate {
    PlayerId player = PlayerId::none;
    Position place;

    bool operator==(const Spectate&) const = default;
};

using Message = std::variant<Hello, Welcome, LevelStatus, LevelChunk, Roster, ProfileChange,
                             PlatformRun, GameMessage, Spectate>;

Blob encode_message(const Message& message);

/// Nothing if the bytes make no sense. Text comes out printable, and ticks within range.
std::optional<Message> decode_message(Bytes bytes);

Settings settings_of(const ProfileInfo& info, const void* profile);

/// A prepared profile. Throws `BadInput` for an unknown key or a value out of range.
Blob profile_from(const ProfileInfo& info, const Settings& settings);

} // namespace surefoot::detail
