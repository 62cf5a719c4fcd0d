#pragma once

// What `ServerCore::cast` and `overlap` take and give, and what ends a projectile.

#include <surefoot/game.hpp>

#include <functional>
#include <optional>
#include <string_view>

namespace surefoot {

/// Whose eyes a query looks through, and what it may meet.
struct CombatQuery {
    /// The query never meets this player.
    PlayerId shooter = PlayerId::none;
    /// What the shooter was drawing, from a `ConfirmedTick` or a message. Without one, the query
    /// meets everything as it was on the last tick.
    std::optional<Sight> sight{};
    /// Whether to meet a player or an entity; the other argument is `none`. If unset, it meets all.
    /// It must not query or change the server.
    std::function<bool(PlayerId, EntityId)> filter{};
    /// Off, the level stops nothing.
    bool level_blocks = true;
};

/// What a query met. With neither a player nor an entity, it was the level.
struct CombatHit : Hit {
    /// Who or what it was. At least one of the two is `none`.
    PlayerId player = PlayerId::none;
    EntityId entity = EntityId::none;
    /// The name of the hit box, which is empty for a body's plain shape.
    std::string_view part{};
};

/// The end of the server's copy of a projectile.
struct Impact {
    /// They may have left since.
    PlayerId shooter = PlayerId::none;
    /// The tick of its flight on which it ended.
    Tick tick;
    /// Nothing if its fuse ended it.
    std::optional<CombatHit> hit{};
    /// The world as the projectile saw it then. Give it to `overlap` for the blast.
    CombatQuery query{};
};

} // namespace surefoot
