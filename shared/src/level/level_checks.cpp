#include "level/level_checks.hpp"

#include "collision/level_geometry.hpp"
#include "collision/mover.hpp"
#include "files/words.hpp"

#include <surefoot/error.hpp>

namespace surefoot::detail {
namespace {

void require(bool holds, const std::string& owner, const char* complaint) {
    if (!holds) {
        throw BadInput(owner + " " + complaint);
    }
}

void check_count(std::size_t count, std::size_t limit, const std::string& owner,
                 const char* things) {
    if (count > limit) {
        throw BadInput(owner + " has " + std::to_string(count) + " " + things +
                       ", but the limit is " + std::to_string(limit));
    }
}

template <class Point> bool within(Point p, float limit) {
    return std::abs(p.x) <= limit && std::abs(p.y) <= limit && std::abs(p.z) <= limit;
}

template <class Point> void check_point(Point p, const std::string& owner) {
    if (!within(p, max_level_extent)) {
        require(std::isfinite(p.x) && std::isfinite(p.y) && std::isfinite(p.z), owner,
                "has a coordinate that is not a finite number");
        throw BadInput(owner + " reaches further from the origin than the limit of " +
                       std::to_string(static_cast<int>(max_level_extent)) + " m");
    }
}

void check_rotation(Rotation turn, const std::string& owner) {
    const float size = turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w;
    require(std::abs(size - 1) < 1e-2F, owner, "has a rotation that is not a unit quaternion");
}

void check_box(const Bounds& box, Rotation rotation, const std::string& owner) {
    check_point(box.min, owner);
    check_point(box.max, owner);
    require(ordered(box.min, box.max), owner, "has an inside-out volume");
    check_rotation(rotation, owner);
}

void check_properties(const LevelProperties& properties, const std::string& owner) {
    for (const auto& [key, value] : properties) {
        require(std::isfinite(properties.number(key).value_or(0)), owner,
                "has a property that is not a finite number");
    }
}

class LevelChecker {
public:
    explicit LevelChecker(const LevelData& data) : data_(data), carries_(data.platforms.size()) {}

    void check() {
        check_counts();
        check_triangles(data_.triangles, "the level");
        for (const Spawn& spawn : data_.spawns) {
            check_point(spawn.position, "a spawn point");
            require(std::isfinite(spawn.yaw), "a spawn point",
                    "has a yaw that is not a finite number");
        }
        check_each(data_.jump_pads);
        check_each(data_.materials);
        check_each(data_.markers);
        check_each(data_.volumes);
        for (std::size_t i = 0; i < data_.platforms.size(); ++i) {
            check(data_.platforms[i], "platform " + std::to_string(i));
        }
        for (std::size_t i = 0; i < data_.platforms.size(); ++i) {
            require(carries_[i] || !data_.platforms[i].triangles.empty(),
                    "platform " + std::to_string(i), "has no triangles");
        }
    }

private:
    void check_counts() const {
        const std::string owner = "the level";
        std::size_t triangles = data_.triangles.size();
        for (const Platform& platform : data_.platforms) {
            triangles += platform.triangles.size();
        }
        require(triangles > 0, owner, "has no triangles");
        check_count(triangles, max_level_triangles, owner, "triangles");
        check_count(data_.platforms.size(), max_level_platforms, owner, "platforms");
        check_count(data_.jump_pads.size(), max_level_jump_pads, owner, "jump pads");
        check_count(data_.spawns.size(), max_level_spawns, owner, "spawn points");
        check_count(data_.markers.size(), max_level_markers, owner, "markers");
        check_count(data_.volumes.size(), max_level_volumes, owner, "volumes");
        check_count(data_.materials.size(), max_level_materials, owner, "materials");
        check_level_size(level_size(data_));
    }

    void check_triangles(const std::vector<Triangle>& triangles, const std::string& owner) const {
        for (const Triangle& triangle : triangles) {
            check_point(triangle.a, owner);
            check_point(triangle.b, owner);
            check_point(triangle.c, owner);
            require(triangle.surface <= Surface::no_wall_jump, owner,
                    "has an unknown kind of surface");
            require(triangle.material == MaterialId::none ||
                        static_cast<std::size_t>(triangle.material) < data_.materials.size(),
                    owner, "has a triangle of a material that does not exist");
        }
    }

    void check_carrier(PlatformId platform, const std::string& owner) {
        if (platform != PlatformId::none) {
            require(static_cast<std::size_t>(platform) < carries_.size(), owner,
                    "is on a platform that does not exist");
            carries_[static_cast<std::size_t>(platform)] = true;
        }
    }

    template <class Thing> void check_each(const std::vector<Thing>& things) {
        for (const Thing& thing : things) {
            check(thing);
        }
    }

    void check(const Platform& platform, const std::string& owner) {
        check_count(platform.name.size(), max_platform_name, owner, "bytes in its name");
        check_count(platform.keyframes.size(), max_platform_keyframes, owner, "keyframes");
        require(!platform.keyframes.empty(), owner, "has no keyframes");
        check_triangles(platform.triangles, owner);
        float previous = 0;
        for (const auto& [seconds, position, turn] : platform.keyframes) {
            require(seconds >= previous && std::isfinite(seconds), owner,
                    "has keyframes whose times do not go up from 0");
            previous = seconds;
            check_point(position, owner);
            check_rotation(turn, owner);
        }
        std::size_t depth = 1;
        for (PlatformId above = platform.parent; above != PlatformId::none;
             above = data_.platforms[static_cast<std::size_t>(above)].parent) {
            check_carrier(above, owner);
            require(++depth <= max_platform_depth, owner,
                    "is its own parent, or in a chain of more than 16 platforms");
        }
    }

    void check(const JumpPad& pad) {
        check_box(pad.volume, pad.rotation, "a jump pad");
        check_carrier(pad.platform, "a jump pad");
        require(within(pad.velocity, max_speed), "a jump pad", "is faster than 1000 m/s");
    }

    static void check(const SurfaceMaterial& material) {
        require(material.friction >= 0 && material.friction <= max_friction, "a material",
                "has a friction that is not from 0 to 100");
        require(within(material.conveyor, max_speed), "a conveyor", "is faster than 1000 m/s");
        check_properties(material.properties, "a material");
    }

    void check(const LevelMarker& marker) {
        const std::string owner = "the marker " + in_quotes(marker.name);
        check_point(marker.pose.position, owner);
        check_rotation(marker.pose.rotation, owner);
        check_properties(marker.properties, owner);
        check_carrier(marker.platform, owner);
        require(!marker.spawn || *marker.spawn < data_.spawns.size(), owner,
                "names a spawn point that does not exist");
    }

    void check(const LevelVolume& volume) {
        const std::string owner = "the volume " + in_quotes(volume.name);
        require(!volume.kind.empty(), owner, "has no kind");
        check_box(volume.box, volume.rotation, owner);
        check_properties(volume.properties, owner);
        check_carrier(volume.platform, owner);
        if (volume.kind == "teleport") {
            const std::string_view to = volume.properties.text("to");
            const std::string teleporter = "the teleporter " + in_quotes(volume.name);
            require(!to.empty(), teleporter,
                    "leads nowhere: give it to=NAME, with a marker's name");
            if (marker_named(to, data_) == nullptr) {
                throw BadInput(teleporter + " leads to " + in_quotes(to) +
                               ", but no marker has that name");
            }
        }
    }

    const LevelData& data_;
    /// Whether anything is on each platform.
    std::vector<bool> carries_;
};

} // namespace

std::size_t size_of(const LevelProperties& properties) {
    std::size_t size = 0;
    for (const auto& [key, value] : properties) {
        size += property_size + key.size() + properties.text(key).size();
    }
    return size;
}

std::size_t level_size(const LevelData& data) {
    std::size_t size = triangle_size * data.triangles.size() +
                       part_size * (data.spawns.size() + data.jump_pads.size());
    for (const Platform& platform : data.platforms) {
        size += platform_size + triangle_size * platform.triangles.size() +
                keyframe_size * platform.keyframes.size();
    }
    for (const SurfaceMaterial& material : data.materials) {
        size += part_size + size_of(material.properties);
    }
    for (const LevelMarker& marker : data.markers) {
        size += part_size + marker.name.size() + size_of(marker.properties);
    }
    for (const LevelVolume& volume : data.volumes) {
        size += part_size + volume.name.size() + volume.kind.size() + size_of(volume.properties);
    }
    return size;
}

void check_level_size(std::size_t size) {
    if (size > max_level_size) {
        throw BadInput("the level's triangles, keyframes and properties are together past the "
                       "limit of " +
                       std::to_string(max_level_size >> 20U) + " MiB that a client can be sent");
    }
}

void check_level(const LevelData& data) { LevelChecker(data).check(); }

} // namespace surefoot::detail
