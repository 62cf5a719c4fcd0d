#pragma once

#include "level/import/gltf_json.hpp"

#include <surefoot/level.hpp>

#include <map>
#include <string_view>

namespace surefoot::detail::gltf {

/// The numbers of a glTF file, however they are stored: interleaved, sparse, quantized or
/// compressed. Only what is asked for is read. Everything throws `BadInput`.
class Accessors {
public:
    /// `binary` is a GLB file's own buffer.
    Accessors(const Json& document, std::string binary, std::string level_path)
        : document_(document), binary_(std::move(binary)), path_(std::move(level_path)) {}

    [[nodiscard]] std::size_t count(std::size_t accessor) const;
    /// `width` numbers for each element.
    std::vector<float> floats(std::size_t accessor, std::size_t width);
    std::vector<std::uint32_t> indices(std::size_t accessor);
    /// What one unit of the stored numbers is worth, which is less than 1 if they are normalized.
    [[nodiscard]] float unit(std::size_t accessor) const;
    /// The bytes of a buffer view.
    std::string_view view(std::size_t index);

private:
    template <class Number> std::vector<Number> read(const Json& accessor, std::size_t width);
    template <class Number>
    std::vector<Number> read_range(const Json& user, std::size_t component, std::size_t count,
                                   std::size_t width);
    std::string_view stored_bytes(const Json& range);
    void count_bytes(std::size_t bytes);

    const Json& document_;
    std::string binary_;
    std::string path_;
    // By their index in the file.
    std::map<std::size_t, std::string> buffers_;
    std::map<std::size_t, std::string> unpacked_views_;
    std::size_t bytes_ = 0;
    std::size_t elements_ = 0;
};

} // namespace surefoot::detail::gltf
