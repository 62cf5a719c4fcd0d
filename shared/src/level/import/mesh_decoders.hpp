#pragma once

// The two kinds of compression that glTF files use. Everything throws `BadInput`.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot::detail {

/// As the extension of a buffer view gives it.
struct MeshoptLayout {
    std::size_t count = 0;
    std::size_t stride = 0;
    std::string mode;
    std::string filter;
};

std::string decode_meshopt(std::string_view packed, const MeshoptLayout& layout);

/// Three coordinates for each vertex, and three indices for each triangle.
struct IndexedMesh {
    std::vector<float> coordinates;
    std::vector<std::uint32_t> indices;
};

/// How many triangles a Draco mesh says that it has, without unpacking it.
std::size_t draco_triangles(std::string_view packed);

/// `position_id` names the attribute that holds the coordinates.
IndexedMesh decode_draco(std::string_view packed, std::size_t position_id);

} // namespace surefoot::detail
