#pragma once

// Levels on disk, each in a file that is named after its hash and size. Several processes may share
// a folder. Nothing here fails: a level that cannot be kept or read is fetched again.

#include <surefoot/level.hpp>
#include <surefoot/transport.hpp>

#include <memory>
#include <string>

namespace surefoot::detail {

/// What a server says of its level before it sends it.
struct LevelLabel {
    std::uint64_t hash = 0;
    std::uint64_t bytes = 0;
};

/// Throws `BadInput` unless the bytes are that level.
std::shared_ptr<const Level> bake_level(Bytes encoded, const LevelLabel& label);

/// Whether a level takes long enough to fetch.
bool is_worth_keeping(const LevelLabel& label);

/// Null if the folder has no sound copy.
std::shared_ptr<const Level> read_kept_level(const std::string& folder, const LevelLabel& label);

/// Then removes the levels that were used longest ago, until the rest fit in `max_bytes`.
void keep_level(const std::string& folder, std::uint64_t max_bytes, const LevelLabel& label,
                Bytes encoded);

} // namespace surefoot::detail
