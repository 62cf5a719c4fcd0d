#include "wire/level_codec.hpp"

#include "game/hash.hpp"
#include "wire/flat_buffer.hpp"

#include <surefoot/error.hpp>

#include <level_generated.h>

#include <bit>
#include <unordered_map>

namespace surefoot::detail {
namespace {

fb::Vec3 pack(Vec3 v) { return {v.x, v.y, v.z}; }
Vec3 unpack(const fb::Vec3& v) { return {v.x(), v.y(), v.z()}; }

// By bits, because 0 and -0 must both survive.
using VertexBits = std::array<std::uint32_t, 3>;
struct VertexHash {
    std::size_t operator()(const VertexBits& v) const {
        return Hash().add(v[0]).add(v[1]).add(v[2]).value();
    }
};

flatbuffers::Offset<fb::Mesh> pack_mesh(flatbuffers::FlatBufferBuilder& builder,
                                        const std::vector<Triangle>& triangles) {
    std::unordered_map<VertexBits, std::uint32_t, VertexHash> index_of;
    std::vector<fb::Vec3> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<std::uint8_t> surfaces;
    for (const Triangle& triangle : triangles) {
        for (const Vec3 corner : {triangle.a, triangle.b, triangle.c}) {
            const auto [entry, is_new] = index_of.try_emplace(
                std::bit_cast<VertexBits>(corner), static_cast<std::uint32_t>(vertices.size()));
            if (is_new) {
                vertices.push_back(pack(corner));
            }
            indices.push_back(entry->second);
        }
        surfaces.push_back(static_cast<std::uint8_t>(triangle.surface));
    }
    return fb::CreateMeshDirect(builder, &vertices, &indices, &surfaces);
}

/// `room` is how many more triangles the level may have. Platforms can share one mesh in the
/// buffer, so its size alone does not bound the result.
std::vector<Triangle> unpack_mesh(const fb::Mesh& mesh, std::size_t& room) {
    const flatbuffers::uoffset_t count = mesh.surfaces()->size();
    if (count > room || mesh.indices()->size() != std::size_t{count} * 3) {
        throw BadInput("the level has a mesh of a wrong size");
    }
    room -= count;
    const auto corner = [&](flatbuffers::uoffset_t at) {
        const std::uint32_t index = mesh.indices()->Get(at);
        if (index >= mesh.vertices()->size()) {
            throw BadInput("the level has a vertex index out of range");
        }
        return unpack(*mesh.vertices()->Get(index));
    };
    std::vector<Triangle> triangles;
    triangles.reserve(count);
    for (flatbuffers::uoffset_t i = 0; i < count; ++i) {
        const auto surface = static_cast<Surface>(mesh.surfaces()->Get(i));
        if (surface > Surface::no_wall_jump) {
            throw BadInput("the level has an unknown kind of surface");
        }
        triangles.push_back({corner(3 * i), corner(3 * i + 1), corner(3 * i + 2), surface});
    }
    return triangles;
}

flatbuffers::Offset<fb::Platform> pack_platform(flatbuffers::FlatBufferBuilder& builder,
                                                const Platform& platform) {
    std::vector<fb::Keyframe> keyframes;
    for (const Keyframe& key : platform.keyframes) {
        const Rotation& turn = key.rotation;
        keyframes.emplace_back(key.seconds, pack(key.position),
                               fb::Rotation(turn.x, turn.y, turn.z, turn.w));
    }
    const auto mesh = pack_mesh(builder, platform.triangles);
    const auto name = builder.CreateString(platform.name);
    return fb::CreatePlatform(builder, name, mesh, builder.CreateVectorOfStructs(keyframes),
                              platform.loops);
}

Platform unpack_platform(const fb::Platform& packed, std::size_t& room) {
    Platform platform{packed.name()->str(), unpack_mesh(*packed.mesh(), room), {}, packed.loops()};
    for (const fb::Keyframe* key : *packed.keyframes()) {
        const fb::Rotation& turn = key->rotation();
        platform.keyframes.push_back(
            {key->seconds(), unpack(key->position()), {turn.x(), turn.y(), turn.z(), turn.w()}});
    }
    return platform;
}

} // namespace

Blob encode_level(const LevelData& level) {
    flatbuffers::FlatBufferBuilder builder;
    builder.ForceDefaults(true);
    std::vector<fb::Spawn> spawns;
    for (const auto& [at, yaw] : level.spawns) {
        spawns.emplace_back(fb::Position(at.x, at.y, at.z), yaw);
    }
    std::vector<flatbuffers::Offset<fb::Platform>> platforms;
    for (const Platform& platform : level.platforms) {
        platforms.push_back(pack_platform(builder, platform));
    }
    std::vector<fb::JumpPad> pads;
    for (const JumpPad& pad : level.jump_pads) {
        pads.emplace_back(pack(pad.volume.min), pack(pad.volume.max), pack(pad.velocity));
    }
    const auto mesh = pack_mesh(builder, level.triangles);
    builder.Finish(fb::CreateLevelDirect(builder, mesh, &spawns, &platforms, &pads));
    return bytes_of(builder);
}

LevelData decode_level(Bytes bytes) {
    constexpr flatbuffers::uoffset_t max_tables = 140'000; // two for each possible platform
    const Verified<fb::Level> buffer(bytes, max_tables);
    const fb::Level* packed = buffer.root();
    if (packed == nullptr) {
        throw BadInput("the level's bytes are damaged");
    }
    std::size_t room = max_level_triangles;
    LevelData level;
    level.triangles = unpack_mesh(*packed->mesh(), room);
    for (flatbuffers::uoffset_t i = 0; i < packed->spawns()->size(); ++i) {
        const fb::Spawn spawn = element(*packed->spawns(), i);
        const fb::Position& at = spawn.position();
        level.spawns.push_back({{at.x(), at.y(), at.z()}, spawn.yaw()});
    }
    std::size_t platform_bytes = 0;
    for (const fb::Platform* platform : *packed->platforms()) {
        platform_bytes += platform->name()->size();
        platform_bytes += platform->keyframes()->size() * sizeof(fb::Keyframe);
        if (platform_bytes > bytes.size()) {
            throw BadInput("the level's platforms overlap in its bytes");
        }
        level.platforms.push_back(unpack_platform(*platform, room));
    }
    for (const fb::JumpPad* pad : *packed->jump_pads()) {
        level.jump_pads.push_back(
            {{unpack(pad->min()), unpack(pad->max())}, unpack(pad->velocity())});
    }
    return level;
}

} // namespace surefoot::detail
