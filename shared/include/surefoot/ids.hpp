#pragma once

#include <cstdint>

namespace surefoot {

/// A player or a spectator, counted from 0 in order of joining. A server never gives one number
/// twice.
enum class PlayerId : std::uint32_t { none = 0xffffffff };

/// An entity, counted from 0 in order of spawning. A server never gives one number twice.
enum class EntityId : std::uint32_t { none = 0xffffffff };

/// A team, numbered by the game. Nobody is on a team with `none`.
enum class TeamId : std::uint8_t { none = 0xff };

/// A type's index in `GameInfo::types`.
enum class GameTypeId : std::uint8_t {};

} // namespace surefoot
