#pragma once

// assimp misreads some ordinary files in silence and crashes on some broken ones. So each format is
// first checked and cut down to its geometry, and assimp sees only the result, never the disk.

#include <cstddef>
#include <map>
#include <string>
#include <vector>

namespace surefoot::detail {

inline constexpr std::size_t max_level_file_bytes = std::size_t{1} << 30U;
inline constexpr std::size_t max_level_nodes = 200'000;

struct CheckedFile {
    /// Which of `parts` to import.
    std::string main_part;
    /// Contents by file name.
    std::map<std::string, std::string> parts;
    /// Each node is renamed to its index here, because users' names need not be short or unique.
    std::vector<std::string> node_names;
    /// How many the import must give, with each use of a mesh counted.
    std::size_t triangles = 0;
};

// These throw `BadInput`, naming the file.

CheckedFile check_obj(const std::string& path);
/// Reads `.glb` as well.
CheckedFile check_gltf(const std::string& path);

} // namespace surefoot::detail
