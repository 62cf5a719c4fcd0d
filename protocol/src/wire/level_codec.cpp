#include "wire/level_codec.hpp"

#include "level/level_checks.hpp"
#include "link/buffer.hpp"
#include "link/reader.hpp"
#include "wire/flat_buffer.hpp"
#include "wire/mesh_codec.hpp"

#include <surefoot/error.hpp>

#include <level_generated.h>
#include <zlib.h>

#include <new>

namespace surefoot::detail {
namespace {

/// "SFLV". Format 1 is a bare FlatBuffer, whose first word is a small offset.
constexpr std::uint32_t level_magic = 0x564c4653;
constexpr const char* damaged = "the level's bytes are damaged";

template <class Table> using List = flatbuffers::Vector<flatbuffers::Offset<Table>>;

fb::Vec3 pack(Vec3 v) { return {v.x, v.y, v.z}; }
fb::Position pack(Position p) { return {p.x, p.y, p.z}; }
fb::Rotation pack(Rotation r) { return {r.x, r.y, r.z, r.w}; }
fb::Mount pack(Rotation r, PlatformId id) { return {pack(r), static_cast<std::uint16_t>(id)}; }
Vec3 unpack(const fb::Vec3& v) { return {v.x(), v.y(), v.z()}; }
Position unpack(const fb::Position& p) { return {p.x(), p.y(), p.z()}; }
Rotation unpack(const fb::Rotation& r) { return {r.x(), r.y(), r.z(), r.w()}; }

class LevelWriter {
public:
    LevelWriter() { builder_.ForceDefaults(true); }

    /// The bytes last as long as the writer.
    Bytes write(const LevelData& level) {
        std::vector<fb::Spawn> spawns;
        spawns.reserve(level.spawns.size());
        for (const auto& [at, yaw] : level.spawns) {
            spawns.emplace_back(pack(at), yaw);
        }
        std::vector<fb::JumpPad> pads;
        std::vector<fb::Mount> pad_mounts;
        for (const JumpPad& pad : level.jump_pads) {
            pads.emplace_back(pack(pad.volume.min), pack(pad.volume.max), pack(pad.velocity));
            pad_mounts.push_back(pack(pad.rotation, pad.platform));
        }
        const auto platforms = write_each<fb::Platform>(level.platforms);
        const auto materials = write_each<fb::Material>(level.materials);
        const auto markers = write_each<fb::Marker>(level.markers);
        const auto volumes = write_each<fb::Volume>(level.volumes);
        const auto mesh = write(level.triangles);
        builder_.Finish(fb::CreateLevelDirect(builder_, mesh, &spawns, &platforms, &pads,
                                              &pad_mounts, &materials, &markers, &volumes));
        return std::as_bytes(std::span(builder_.GetBufferPointer(), builder_.GetSize()));
    }

private:
    template <class Table, class Things>
    std::vector<flatbuffers::Offset<Table>> write_each(const Things& things) {
        std::vector<flatbuffers::Offset<Table>> tables;
        tables.reserve(things.size());
        for (const auto& thing : things) {
            tables.push_back(write(thing));
        }
        return tables;
    }

    flatbuffers::Offset<fb::Mesh> write(const std::vector<Triangle>& triangles) {
        std::vector<std::uint8_t> surfaces;
        std::vector<std::uint16_t> materials;
        bool has_materials = false;
        for (const Triangle& triangle : triangles) {
            surfaces.push_back(static_cast<std::uint8_t>(triangle.surface));
            materials.push_back(static_cast<std::uint16_t>(triangle.material));
            has_materials = has_materials || triangle.material != MaterialId::none;
        }
        const PackedCorners packed = pack_corners(triangles);
        return fb::CreateMeshDirect(builder_, nullptr, nullptr, &surfaces, &packed.corners,
                                    &packed.coordinates, has_materials ? &materials : nullptr);
    }

    flatbuffers::Offset<fb::Platform> write(const Platform& platform) {
        std::vector<fb::Keyframe> keyframes;
        keyframes.reserve(platform.keyframes.size());
        for (const Keyframe& key : platform.keyframes) {
            keyframes.emplace_back(key.seconds, pack(key.position), pack(key.rotation));
        }
        const auto mesh = write(platform.triangles);
        const auto name = builder_.CreateString(platform.name);
        return fb::CreatePlatform(builder_, name, mesh, builder_.CreateVectorOfStructs(keyframes),
                                  platform.loops, static_cast<std::uint16_t>(platform.parent));
    }

    flatbuffers::Offset<fb::Property> write(const LevelProperties::value_type& property) {
        const auto key = builder_.CreateString(property.first);
        if (const auto* text = std::get_if<std::string>(&property.second)) {
            return fb::CreateProperty(builder_, key, builder_.CreateString(*text));
        }
        const bool* on = std::get_if<bool>(&property.second);
        return on != nullptr
                   ? fb::CreateProperty(builder_, key, 0, *on ? 1 : 0, true)
                   : fb::CreateProperty(builder_, key, 0, std::get<double>(property.second));
    }

    flatbuffers::Offset<List<fb::Property>> write(const LevelProperties& properties) {
        return builder_.CreateVector(write_each<fb::Property>(properties));
    }

    flatbuffers::Offset<fb::Material> write(const SurfaceMaterial& material) {
        const fb::Vec3 conveyor = pack(material.conveyor);
        return fb::CreateMaterial(builder_, material.friction, &conveyor,
                                  write(material.properties));
    }

    flatbuffers::Offset<fb::Marker> write(const LevelMarker& marker) {
        const auto name = builder_.CreateString(marker.name);
        const fb::Position position = pack(marker.pose.position);
        const fb::Mount mount = pack(marker.pose.rotation, marker.platform);
        return fb::CreateMarker(builder_, name, &position, &mount, write(marker.properties),
                                marker.spawn ? static_cast<std::int32_t>(*marker.spawn) : -1);
    }

    flatbuffers::Offset<fb::Volume> write(const LevelVolume& volume) {
        const auto name = builder_.CreateString(volume.name);
        const auto kind = builder_.CreateString(volume.kind);
        const fb::Vec3 min = pack(volume.box.min);
        const fb::Vec3 max = pack(volume.box.max);
        const fb::Mount mount = pack(volume.rotation, volume.platform);
        return fb::CreateVolume(builder_, name, kind, &min, &max, &mount, write(volume.properties));
    }

    flatbuffers::FlatBufferBuilder builder_;
};

/// Parts can share their bytes in a FlatBuffer, so its size does not bound the level's. Each part
/// is counted before room is made for it.
class LevelReader {
public:
    LevelData read(const fb::Level& packed) {
        LevelData level;
        level.triangles = read(*packed.mesh());
        count(part_size * (std::size_t{packed.spawns()->size()} + packed.jump_pads()->size()));
        for (flatbuffers::uoffset_t i = 0; i < packed.spawns()->size(); ++i) {
            const fb::Spawn spawn = element(*packed.spawns(), i);
            level.spawns.push_back({unpack(spawn.position()), spawn.yaw()});
        }
        for (flatbuffers::uoffset_t i = 0; i < packed.jump_pads()->size(); ++i) {
            const fb::JumpPad& pad = *packed.jump_pads()->Get(i);
            const fb::Mount mount = i < flatbuffers::VectorLength(packed.pad_mounts())
                                        ? *packed.pad_mounts()->Get(i)
                                        : pack({}, PlatformId::none);
            level.jump_pads.push_back({{unpack(pad.min()), unpack(pad.max())},
                                       unpack(pad.velocity()),
                                       unpack(mount.rotation()),
                                       PlatformId{mount.platform()}});
        }
        read_each(packed.platforms(), platform_size, level.platforms);
        read_each(packed.materials(), part_size, level.materials);
        read_each(packed.markers(), part_size, level.markers);
        read_each(packed.volumes(), part_size, level.volumes);
        return level;
    }

private:
    void count(std::size_t bytes) { check_level_size(size_ += bytes); }

    template <class Table, class Thing>
    void read_each(const List<Table>* tables, std::size_t size_of_each,
                   std::vector<Thing>& things) {
        if (tables != nullptr) {
            count(size_of_each * tables->size());
            for (const Table* table : *tables) {
                things.push_back(read(*table));
            }
        }
    }

    std::string read(const flatbuffers::String& text) {
        count(text.size());
        return text.str();
    }

    std::vector<Triangle> read(const fb::Mesh& mesh) {
        const flatbuffers::uoffset_t size = mesh.surfaces()->size();
        count(triangle_size * size);
        std::vector<Triangle> triangles(size);
        for (flatbuffers::uoffset_t i = 0; i < size; ++i) {
            triangles[i].surface = Surface{mesh.surfaces()->Get(i)};
            if (triangles[i].surface > Surface::no_wall_jump) {
                throw BadInput("the level has an unknown kind of surface");
            }
            if (i < flatbuffers::VectorLength(mesh.materials())) {
                triangles[i].material = MaterialId{mesh.materials()->Get(i)};
            }
        }
        if (mesh.corners() != nullptr && mesh.coordinates() != nullptr) {
            unpack_corners({mesh.corners()->data(), mesh.corners()->size()},
                           {mesh.coordinates()->data(), mesh.coordinates()->size()}, triangles);
        } else {
            read_plain_corners(mesh, triangles);
        }
        return triangles;
    }

    static void read_plain_corners(const fb::Mesh& mesh, std::vector<Triangle>& triangles) {
        if (flatbuffers::VectorLength(mesh.indices()) != 3 * triangles.size()) {
            throw BadInput("the level has a mesh of a wrong size");
        }
        flatbuffers::uoffset_t next = 0;
        for (Triangle& triangle : triangles) {
            for (Vec3* corner : {&triangle.a, &triangle.b, &triangle.c}) {
                const std::uint32_t index = mesh.indices()->Get(next++);
                if (index >= flatbuffers::VectorLength(mesh.vertices())) {
                    throw BadInput("the level has a vertex index out of range");
                }
                *corner = unpack(*mesh.vertices()->Get(index));
            }
        }
    }

    Platform read(const fb::Platform& packed) {
        if (packed.name()->size() > max_platform_name) {
            throw BadInput(damaged);
        }
        Platform platform{packed.name()->str(),
                          read(*packed.mesh()),
                          {},
                          packed.loops(),
                          PlatformId{packed.parent()}};
        count(keyframe_size * packed.keyframes()->size());
        for (const fb::Keyframe* key : *packed.keyframes()) {
            platform.keyframes.push_back(
                {key->seconds(), unpack(key->position()), unpack(key->rotation())});
        }
        return platform;
    }

    LevelProperties read(const List<fb::Property>& packed) {
        count(property_size * packed.size());
        LevelProperties properties;
        for (const fb::Property* property : packed) {
            PropertyValue& value = properties[read(*property->key())];
            if (property->text() != nullptr) {
                value = read(*property->text());
            } else if (property->is_switch()) {
                value = property->number() != 0;
            } else {
                value = property->number();
            }
        }
        return properties;
    }

    SurfaceMaterial read(const fb::Material& packed) {
        return {packed.friction(), unpack(*packed.conveyor()), read(*packed.properties())};
    }

    LevelMarker read(const fb::Marker& packed) {
        LevelMarker marker{read(*packed.name()),
                           {unpack(*packed.position()), unpack(packed.mount()->rotation())},
                           read(*packed.properties()),
                           PlatformId{packed.mount()->platform()}};
        if (packed.spawn() >= 0) {
            marker.spawn = packed.spawn();
        }
        return marker;
    }

    LevelVolume read(const fb::Volume& packed) {
        return {read(*packed.name()),
                read(*packed.kind()),
                {unpack(*packed.min()), unpack(*packed.max())},
                unpack(packed.mount()->rotation()),
                read(*packed.properties()),
                PlatformId{packed.mount()->platform()}};
    }

    std::size_t size_ = 0;
};

LevelData read_level(Bytes flat_buffer) {
    const Verified<fb::Level> buffer(flat_buffer, max_level_size / property_size);
    if (buffer.root() == nullptr) {
        throw BadInput(damaged);
    }
    return LevelReader().read(*buffer.root());
}

Blob inflated(Bytes bytes, std::size_t size) {
    constexpr std::size_t best_ratio = 1032; // of deflate
    if (size > max_level_size + platform_size || size / best_ratio > bytes.size()) {
        throw BadInput(damaged);
    }
    Blob plain(size);
    auto length = static_cast<uLongf>(size);
    if (uncompress(reinterpret_cast<Bytef*>(plain.data()), &length,
                   reinterpret_cast<const Bytef*>(bytes.data()),
                   static_cast<uLong>(bytes.size())) != Z_OK ||
        length != size) {
        throw BadInput(damaged);
    }
    return plain;
}

} // namespace

Blob encode_level(const LevelData& level) {
    LevelWriter writer;
    const Bytes plain = writer.write(level);
    Buffer header;
    header.append_number(level_magic, 4).append_number(level_format, 2);
    header.append_number(plain.size(), 4);
    uLongf length = compressBound(static_cast<uLong>(plain.size()));
    Blob bytes(header.size() + length);
    std::ranges::copy(header.bytes(), bytes.begin());
    if (compress2(reinterpret_cast<Bytef*>(bytes.data() + header.size()), &length,
                  reinterpret_cast<const Bytef*>(plain.data()), static_cast<uLong>(plain.size()),
                  Z_BEST_SPEED) != Z_OK) {
        throw std::bad_alloc();
    }
    bytes.resize(header.size() + length);
    bytes.shrink_to_fit();
    return bytes;
}

LevelData decode_level(Bytes bytes) {
    Reader reader(bytes);
    if (reader.take_number(4) != level_magic) {
        return read_level(bytes);
    }
    const std::uint64_t format = reader.take_number(2);
    const std::size_t size = reader.take_number(4);
    if (reader.is_whole() && format != level_format) {
        throw BadInput("the level is in format " + std::to_string(format) +
                       ", but this build reads formats 1 and " + std::to_string(level_format));
    }
    return read_level(inflated(reader.rest(), size));
}

} // namespace surefoot::detail
