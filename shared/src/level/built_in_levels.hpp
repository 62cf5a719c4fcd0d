#pragma once

#include <surefoot/level.hpp>

namespace surefoot::detail {

/// A floor at y = 0 that reaches 500 m each way. The first spawn point is the origin.
LevelData flat_level();

/// A walled square, 80 m across, with one of everything that a body can meet.
LevelData arena_level();

/// A walled square, 64 m across, with a place for every move and every feature of a level.
LevelData course_level();

} // namespace surefoot::detail
