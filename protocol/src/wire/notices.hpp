#pragma once

// What a client must hear once and in order: its commands, and what happens in the world. Each is a
// few bytes, which `NoticeSender` has snapshots carry.

#include "game/projectile_slots.hpp"
#include "wire/byte_codec.hpp"
#include "wire/view_layout.hpp"

#include <variant>

namespace surefoot::detail {

struct CommandNotice {
    Command command;
    Tick deadline;
};

/// Names one launch.
struct LaunchId {
    PlayerId shooter = PlayerId::none;
    Tick tick;
    /// The first field of its slot in the shooter's state.
    std::uint16_t field = 0;

    bool operator==(const LaunchId&) const = default;
};

struct SpawnNotice {
    GameTypeId type{};
    Tick tick;
    ViewLayout::Row row{};
};

struct RemovalNotice {
    EntityId entity = EntityId::none;
    Tick tick;
};

struct EventNotice {
    /// Nothing for a step's `Event`.
    std::optional<GameTypeId> type;
    Occurrence occurrence;
    Blob value;
};

struct LaunchNotice {
    LaunchId id;
    GameTypeId type{};
    Blob value;
};

/// A target ended a flight. An end on the level, or by the fuse, needs no notice.
struct ImpactNotice {
    LaunchId id;
    Tick tick;
    Position position;
};

using WorldNotice =
    std::variant<SpawnNotice, RemovalNotice, EventNotice, LaunchNotice, ImpactNotice>;

// These append to `out`. None allocates once that has grown.
void encode_command(Blob& out, const CommandNotice& notice);
void encode_spawn(Blob& out, GameTypeId type, Tick tick, const ViewLayout& layout,
                  const ViewLayout::Row& row);
void encode_removal(Blob& out, const RemovalNotice& notice);
void encode_event(Blob& out, const GameInfo& game, std::optional<GameTypeId> type,
                  const Occurrence& occurrence, const void* value);
void encode_launch(Blob& out, const GameInfo& game, const LaunchId& id, GameTypeId type,
                   const void* value);
void encode_impact(Blob& out, const ImpactNotice& notice);

// Ticks travel as their low bits, and come out as the nearest to `near`. These throw `BadInput`.
CommandNotice decode_command(Bytes bytes, const GameInfo& game, Tick near);
WorldNotice decode_world_notice(Bytes bytes, const GameInfo& game, const GameLayouts& layouts,
                                Tick near);

} // namespace surefoot::detail
