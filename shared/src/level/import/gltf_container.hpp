#pragma once

// The bytes of a glTF file: its JSON, and the buffers inside it or beside it.

#include <string>

namespace surefoot::detail {

struct GltfContainer {
    std::string json;
    /// The buffer without a URI, in a GLB file.
    std::string binary;
};

// These throw `BadInput` that does not yet name the level's file.

/// Tells GLB from plain glTF by the contents.
GltfContainer open_gltf(std::string bytes);

/// The bytes of a `data:` URI, or of a file relative to the level's.
std::string read_gltf_uri(const std::string& uri, const std::string& level_path);

} // namespace surefoot::detail
