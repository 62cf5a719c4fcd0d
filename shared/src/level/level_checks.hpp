#pragma once

#include <surefoot/level.hpp>

namespace surefoot::detail {

/// Throws `BadInput` unless a step is safe on this data, whoever sent it.
void check_level(const LevelData& data);

} // namespace surefoot::detail
