// The only file that includes Draco and meshoptimizer.

#include "level/import/mesh_decoders.hpp"

#include "files/words.hpp"

#include <surefoot/level.hpp>

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <meshoptimizer.h>

namespace surefoot::detail {
namespace {

constexpr const char* damaged_draco = "a Draco mesh is damaged or cut short";

/// The library asserts these, and does not check them.
bool is_allowed(const MeshoptLayout& layout) {
    const auto& [count, stride, mode, filter] = layout;
    const bool unfiltered = filter.empty() || filter == "NONE";
    if (mode == "ATTRIBUTES") {
        return stride > 0 && stride <= 256 && stride % 4 == 0 &&
               (unfiltered || filter == "EXPONENTIAL" || (filter == "QUATERNION" && stride == 8) ||
                (filter == "OCTAHEDRAL" && stride <= 8));
    }
    return (stride == 2 || stride == 4) && unfiltered &&
           (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0));
}

} // namespace

std::string decode_meshopt(std::string_view packed, const MeshoptLayout& layout) {
    constexpr std::size_t best_ratio = 1024;
    constexpr const char* damaged = "a meshopt buffer is damaged or cut short";
    const auto& [count, stride, mode, filter] = layout;
    if (!is_allowed(layout)) {
        throw BadInput("a meshopt buffer has the mode " + in_quotes(mode) + ", the filter " +
                       in_quotes(filter) + " and a size that do not go together");
    }
    if (count == 0 || count * stride / best_ratio > packed.size()) {
        throw BadInput(damaged);
    }
    std::string bytes(count * stride, '\0');
    const auto* from = reinterpret_cast<const unsigned char*>(packed.data());
    int failure = 0;
    if (mode == "ATTRIBUTES") {
        failure = meshopt_decodeVertexBuffer(bytes.data(), count, stride, from, packed.size());
    } else if (mode == "TRIANGLES") {
        failure = meshopt_decodeIndexBuffer(bytes.data(), count, stride, from, packed.size());
    } else {
        failure = meshopt_decodeIndexSequence(bytes.data(), count, stride, from, packed.size());
    }
    if (failure == -1 && packed.starts_with('\xa1')) {
        throw BadInput("a meshopt buffer is in version 1, which this build's meshoptimizer cannot "
                       "read; export it with EXT_meshopt_compression");
    }
    if (failure != 0) {
        throw BadInput(damaged);
    }
    if (filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    } else if (filter == "QUATERNION") {
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (filter == "OCTAHEDRAL") {
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    }
    return bytes;
}

std::size_t draco_triangles(std::string_view packed) {
    draco::DecoderBuffer buffer;
    buffer.Init(packed.data(), packed.size());
    draco::DracoHeader header{};
    if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() ||
        header.encoder_type != draco::TRIANGULAR_MESH) {
        throw BadInput(damaged_draco);
    }
    if (header.version_major != 2 || header.version_minor != 2) {
        throw BadInput("a Draco mesh is not in version 2.2, which glTF requires");
    }
    buffer.set_bitstream_version(DRACO_BITSTREAM_VERSION(2, 2));
    draco::GeometryMetadata skipped;
    bool whole = (header.flags & METADATA_FLAG_MASK) == 0 ||
                 draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &skipped);
    std::uint32_t triangles = 0;
    std::uint32_t vertices = 0;
    if (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING) {
        std::uint8_t traversal = 0;
        whole = whole && buffer.Decode(&traversal) && draco::DecodeVarint(&vertices, &buffer) &&
                draco::DecodeVarint(&triangles, &buffer);
    } else {
        whole = whole && draco::DecodeVarint(&triangles, &buffer) &&
                draco::DecodeVarint(&vertices, &buffer);
    }
    if (!whole) {
        throw BadInput(damaged_draco);
    }
    if (vertices > 3 * max_level_triangles) {
        throw BadInput("a Draco mesh has more vertices than the limit of " +
                       std::to_string(max_level_triangles) + " triangles allows");
    }
    return triangles;
}

IndexedMesh decode_draco(std::string_view packed, std::size_t position_id) {
    draco::DecoderBuffer buffer;
    buffer.Init(packed.data(), packed.size());
    draco::Mesh mesh;
    try {
        if (!draco::Decoder().DecodeBufferToGeometry(&buffer, &mesh).ok()) {
            throw BadInput(damaged_draco);
        }
    } catch (const std::exception&) { // it makes room for whatever a damaged count says
        throw BadInput(damaged_draco);
    }
    const int id = mesh.GetAttributeIdByUniqueId(static_cast<std::uint32_t>(position_id));
    if (id < 0 || mesh.attribute(id)->num_components() != 3) {
        throw BadInput("a Draco mesh lacks the positions that its primitive names");
    }
    draco::PointAttribute& positions = *mesh.attribute(id);
    positions.set_normalized(false); // that is for the accessor to say
    IndexedMesh made{std::vector<float>(std::size_t{3} * mesh.num_points()), {}};
    for (std::uint32_t point = 0; point < mesh.num_points(); ++point) {
        const draco::AttributeValueIndex value = positions.mapped_index(draco::PointIndex(point));
        if (value.value() >= positions.size() ||
            !positions.ConvertValue(value, 3, &made.coordinates[std::size_t{3} * point])) {
            throw BadInput(damaged_draco);
        }
    }
    for (std::uint32_t face = 0; face < mesh.num_faces(); ++face) {
        for (const draco::PointIndex& corner : mesh.face(draco::FaceIndex(face))) {
            made.indices.push_back(corner.value());
        }
    }
    return made;
}

} // namespace surefoot::detail
