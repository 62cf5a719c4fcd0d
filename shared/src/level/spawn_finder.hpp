#pragma once

#include <surefoot/level.hpp>

namespace surefoot::detail {

/// Up to 64 points, and at least one, spread over the level's main walkable area. It reads only
/// `data()` and `bounds()`, and gives the same bits on every CPU.
std::vector<Spawn> find_spawns(const Level& level);

} // namespace surefoot::detail
