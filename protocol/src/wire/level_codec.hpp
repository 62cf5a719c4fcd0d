#pragma once

#include "game/schema.hpp"

#include <surefoot/transport.hpp>

namespace surefoot::detail {

/// Goes up with any change to a level's bytes.
inline constexpr std::uint16_t level_format = 2;

/// Keeps every bit of a level, and the order of everything in it.
Blob encode_level(const LevelData& level);

/// Reads every format so far. Throws `BadInput` if the bytes are not a level. Baking
/// the result checks its numbers.
LevelData decode_level(Bytes bytes);

} // namespace surefoot::detail
