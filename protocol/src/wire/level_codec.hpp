#pragma once

#include "game/schema.hpp"

#include <surefoot/transport.hpp>

namespace surefoot::detail {

/// A level as a FlatBuffer, with each vertex stored once.
Blob encode_level(const LevelData& level);

/// Throws `BadInput` if the bytes are not a level. Baking the result checks its numbers.
LevelData decode_level(Bytes bytes);

} // namespace surefoot::detail
