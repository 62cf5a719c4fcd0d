#include "collision/level_geometry.hpp"

#include "collision/boxes.hpp"
#include "collision/poses.hpp"

#include <atomic>

namespace surefoot::detail {
namespace {

std::uint64_t next_serial() {
    static std::atomic<std::uint64_t> count = 0;
    return ++count;
}

Mesh mesh_of(std::span<const Triangle> triangles, std::uint32_t first_id, PlatformId platform) {
    Bounds bounds = no_bounds;
    float widest = 0;
    for (const Triangle& triangle : triangles) {
        const Bounds box = bounds_of(triangle);
        bounds = merged(bounds, box);
        widest = std::max(widest, length(box.max - box.min));
    }
    return {triangles,     TriangleIndex(triangles), first_id, platform, bounds, bounds,
            1.75F * widest};
}

Track track_of(const Platform& platform) {
    const std::vector<Keyframe>& keys = platform.keyframes;
    Track track{no_bounds};
    for (const Keyframe& key : keys) {
        track.positions = merged(track.positions, key.position);
        track.turns = track.turns || key.rotation != keys.front().rotation;
        track.tilts = track.tilts || key.rotation.x != 0 || key.rotation.z != 0;
    }
    // Of the keyframes that share a time, the platform arrives at the first and leaves the last.
    const Keyframe* start = keys.data();
    for (std::size_t first = 0, last = 0; first < keys.size(); first = ++last) {
        while (last + 1 < keys.size() && keys[last + 1].seconds == keys[first].seconds) {
            ++last;
        }
        const bool wraps = platform.loops && last + 1 == keys.size();
        if (keys[first].seconds == 0) {
            start = &keys[last];
        } else if (!same_pose(pose_of(keys[first]), pose_of(wraps ? *start : keys[last]))) {
            track.jumps.push_back(keys[first].seconds);
        }
    }
    return track;
}

/// Around every way that a platform turns a shape, relative to its position.
Bounds turning_room(const Bounds& shape, const Track& track, Rotation first) {
    if (!track.turns) {
        return turned(shape, first);
    }
    const Vec3 farthest = merged(shape, {-shape.max, -shape.min}).max;
    if (!track.tilts) {
        const float radius = length(horizontal(farthest));
        return {{-radius, shape.min.y, -radius}, {radius, shape.max.y, radius}};
    }
    return grown({}, length(farthest));
}

Bounds around_turned_box(const Bounds& box, Rotation rotation) {
    const Vec3 centre = rounded(centre_of(box));
    return grown(shifted(turned(shifted(box, -centre), rotation), centre), search_margin);
}

} // namespace

LevelGeometry::LevelGeometry(const LevelData& data) : serial_(next_serial()) {
    for (const Platform& platform : data.platforms) {
        tracks_.push_back(track_of(platform));
    }
    meshes_.push_back(mesh_of(data.triangles, 0, PlatformId::none));
    travel_ = fixed().bounds;
    auto next_id = static_cast<std::uint32_t>(data.triangles.size());
    for (const Platform& platform : data.platforms) {
        Mesh mesh =
            mesh_of(platform.triangles, next_id, static_cast<PlatformId>(platforms().size()));
        if (!platform.triangles.empty()) {
            mesh.travel = travel_of(mesh.bounds, mesh.platform, data);
        }
        travel_ = merged(travel_, mesh.travel);
        next_id += static_cast<std::uint32_t>(platform.triangles.size());
        meshes_.push_back(std::move(mesh));
    }
    for (const LevelVolume& volume : data.volumes) {
        volumes_.push_back(
            {travel_of(around_turned_box(volume.box, volume.rotation), volume.platform, data),
             volume.kind == "teleport" ? marker_named(volume.properties.text("to"), data)
                                       : nullptr});
    }
    for (const JumpPad& pad : data.jump_pads) {
        pads_.push_back(
            {travel_of(around_turned_box(pad.volume, pad.rotation), pad.platform, data)});
    }
}

Bounds LevelGeometry::travel_of(Bounds shape, PlatformId platform, const LevelData& data) const {
    while (platform != PlatformId::none) {
        const Platform& carrier = data.platforms[static_cast<std::size_t>(platform)];
        const Track& track = tracks_[static_cast<std::size_t>(platform)];
        const Bounds room = turning_room(shape, track, carrier.keyframes.front().rotation);
        shape =
            grown({room.min + track.positions.min, room.max + track.positions.max}, search_margin);
        platform = carrier.parent;
    }
    return shape;
}

const LevelMarker* marker_named(std::string_view name, const LevelData& data) {
    const LevelMarker* before_properties = nullptr;
    for (const LevelMarker& marker : data.markers) {
        const std::string_view own = marker.name;
        if (own == name) {
            return &marker;
        }
        const std::size_t equals = own.find('=');
        if (before_properties == nullptr && equals != std::string_view::npos &&
            own.substr(0, own.rfind(' ', equals)) == name) {
            before_properties = &marker;
        }
    }
    return before_properties;
}

} // namespace surefoot::detail
