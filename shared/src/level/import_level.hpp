#pragma once

#include <surefoot/level.hpp>

namespace surefoot::detail {

struct ImportedLevel {
    LevelData data;
    std::vector<std::string> warnings{};
};

enum class LevelFile : std::uint8_t { obj, gltf };

/// Throws `BadInput`, naming the file. A build without the importer always does.
ImportedLevel import_level(const std::string& path, LevelFile kind, const LevelOptions& options);

} // namespace surefoot::detail
