#pragma once

#include <surefoot/level.hpp>

namespace surefoot::detail {

/// Covers every bit. A level with nothing that format 1 could not hold has the hash it had then.
std::uint64_t hash_of(const LevelData& data);

} // namespace surefoot::detail
