#include "level/import/gltf_accessors.hpp"

#include "files/text_file.hpp"
#include "level/import/gltf_container.hpp"
#include "level/import/imported_scene.hpp"
#include "level/import/mesh_decoders.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

namespace surefoot::detail::gltf {
namespace {

constexpr std::size_t max_accessor_count = 3 * max_level_triangles;

/// Calls `use` with a zero of the type that a `componentType` stands for.
template <class Use> auto with_component(std::size_t component, const Use& use) {
    switch (component) {
    case 5120: return use(std::int8_t{});
    case 5121: return use(std::uint8_t{});
    case 5122: return use(std::int16_t{});
    case 5123: return use(std::uint16_t{});
    case 5125: return use(std::uint32_t{});
    case 5126: return use(float{});
    default: throw BadInput("an accessor has the unknown type " + std::to_string(component));
    }
}

std::size_t index_component(const Json& indices) {
    const std::size_t component = whole_in(indices, "componentType");
    if (component != 5121 && component != 5123 && component != 5125) {
        throw BadInput("indices must be unsigned integers");
    }
    return component;
}

} // namespace

std::size_t Accessors::count(std::size_t accessor) const {
    return whole_in(element(document_, "accessors", accessor), "count");
}

float Accessors::unit(std::size_t accessor) const {
    const Json& described = element(document_, "accessors", accessor);
    return with_component(whole_in(described, "componentType"), [&]<class Stored>(Stored) {
        const bool normalized =
            std::is_integral_v<Stored> && member(described, "normalized") == true;
        return normalized ? 1 / static_cast<float>(std::numeric_limits<Stored>::max()) : 1.0F;
    });
}

std::vector<float> Accessors::floats(std::size_t accessor, std::size_t width) {
    std::vector<float> numbers = read<float>(element(document_, "accessors", accessor), width);
    if (const float worth = unit(accessor); worth != 1) {
        for (float& number : numbers) {
            number = std::clamp(number * worth, -1.0F, 1.0F);
        }
    }
    return numbers;
}

std::vector<std::uint32_t> Accessors::indices(std::size_t accessor) {
    const Json& described = element(document_, "accessors", accessor);
    index_component(described);
    return read<std::uint32_t>(described, 1);
}

template <class Number>
std::vector<Number> Accessors::read(const Json& accessor, std::size_t width) {
    const std::size_t size = whole_in(accessor, "count");
    const std::string type = width == 1 ? "SCALAR" : "VEC" + std::to_string(width);
    if (text_in(accessor, "type") != type || size == 0) {
        throw BadInput("an accessor is empty or is not of the type " + type);
    }
    elements_ += size;
    if (size > max_accessor_count || elements_ > 8 * max_accessor_count) {
        throw BadInput("there are more vertices than the limit of " +
                       std::to_string(max_level_triangles) + " triangles allows");
    }
    const std::size_t component = whole_in(accessor, "componentType");
    const Json& sparse = member(accessor, "sparse");
    if (sparse.is_null()) {
        return read_range<Number>(accessor, component, size, width);
    }
    std::vector<Number> numbers = accessor.contains("bufferView")
                                      ? read_range<Number>(accessor, component, size, width)
                                      : std::vector<Number>(size * width);
    const std::size_t changed = std::min(whole_in(sparse, "count"), size);
    const Json& where = member(sparse, "indices");
    const auto places = read_range<std::uint32_t>(where, index_component(where), changed, 1);
    const auto values = read_range<Number>(member(sparse, "values"), component, changed, width);
    for (std::size_t i = 0; i < changed; ++i) {
        if (places[i] >= size) {
            throw BadInput("a sparse accessor has an index past its end");
        }
        std::copy_n(&values[i * width], width, &numbers[places[i] * width]);
    }
    return numbers;
}

template <class Number>
std::vector<Number> Accessors::read_range(const Json& user, std::size_t component,
                                          std::size_t count, std::size_t width) {
    const std::size_t index = whole_in(user, "bufferView");
    const std::string_view bytes = view(index);
    const std::size_t start = whole_in(user, "byteOffset", 0);
    const std::size_t least_stride =
        whole_in(element(document_, "bufferViews", index), "byteStride", 0);
    return with_component(component, [&]<class Stored>(Stored stored) {
        const std::size_t stride = std::max(least_stride, width * sizeof stored);
        if (count == 0 || start + (count - 1) * stride + width * sizeof stored > bytes.size()) {
            throw BadInput("an accessor reaches past the end of its buffer view");
        }
        std::vector<Number> numbers(count * width);
        for (std::size_t i = 0; i < count; ++i) {
            for (std::size_t part = 0; part < width; ++part) {
                std::memcpy(&stored, &bytes[start + i * stride + part * sizeof stored],
                            sizeof stored);
                numbers[i * width + part] = static_cast<Number>(+stored);
            }
        }
        return numbers;
    });
}

std::string_view Accessors::view(std::size_t index) {
    const Json& described = element(document_, "bufferViews", index);
    const Json& older = extension(described, "EXT_meshopt_compression");
    const Json& packed = older.is_null() ? extension(described, "KHR_meshopt_compression") : older;
    if (packed.is_null()) {
        return stored_bytes(described);
    }
    if (!unpacked_views_.contains(index)) {
        const MeshoptLayout layout{whole_in(packed, "count"), whole_in(packed, "byteStride"),
                                   text_in(packed, "mode"), text_in(packed, "filter")};
        count_bytes(layout.count * layout.stride);
        unpacked_views_[index] = decode_meshopt(stored_bytes(packed), layout);
    }
    return unpacked_views_[index];
}

std::string_view Accessors::stored_bytes(const Json& range) {
    const std::size_t index = whole_in(range, "buffer");
    const Json& buffer = element(document_, "buffers", index);
    const bool is_own = !buffer.contains("uri");
    if (!is_own && !buffers_.contains(index)) {
        buffers_[index] = read_gltf_uri(text_in(buffer, "uri"), path_);
        count_bytes(buffers_[index].size());
    }
    const std::string_view bytes = is_own ? binary_ : buffers_[index];
    const std::size_t start = whole_in(range, "byteOffset", 0);
    const std::size_t length = whole_in(range, "byteLength");
    if (start + length > bytes.size()) {
        throw BadInput("a buffer is cut short: a view reaches past its end");
    }
    return bytes.substr(start, length);
}

void Accessors::count_bytes(std::size_t bytes) {
    if (bytes > max_level_file_bytes - bytes_) {
        throw BadInput("its buffers, once unpacked, are together past the limit of " +
                       std::to_string(max_level_file_bytes / mebibyte) + " MiB");
    }
    bytes_ += bytes;
}

} // namespace surefoot::detail::gltf
