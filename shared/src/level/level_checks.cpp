#include "level/level_checks.hpp"

#include "collision/mover.hpp"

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

void check_triangles(const std::vector<Triangle>& triangles, const std::string& owner) {
    for (const Triangle& triangle : triangles) {
        check_point(triangle.a, owner);
        check_point(triangle.b, owner);
        check_point(triangle.c, owner);
        require(triangle.surface <= Surface::no_wall_jump, owner, "has an unknown kind of surface");
    }
}

void check_platform(const Platform& platform, const std::string& owner) {
    check_count(platform.name.size(), max_platform_name, owner, "bytes in its name");
    check_count(platform.keyframes.size(), max_platform_keyframes, owner, "keyframes");
    require(!platform.triangles.empty(), owner, "has no triangles");
    require(!platform.keyframes.empty(), owner, "has no keyframes");
    check_triangles(platform.triangles, owner);
    float previous = 0;
    for (const auto& [seconds, position, turn] : platform.keyframes) {
        require(seconds >= previous && std::isfinite(seconds), owner,
                "has keyframes whose times do not go up from 0");
        previous = seconds;
        check_point(position, owner);
        const float size = turn.x * turn.x + turn.y * turn.y + turn.z * turn.z + turn.w * turn.w;
        require(std::abs(size - 1) < 1e-2F, owner, "has a rotation that is not a unit quaternion");
    }
}

void check_counts(const LevelData& data) {
    const std::string owner = "the level";
    std::size_t triangles = data.triangles.size();
    for (const Platform& platform : data.platforms) {
        triangles += platform.triangles.size();
    }
    require(triangles > 0, owner, "has no triangles");
    check_count(triangles, max_level_triangles, owner, "triangles");
    check_count(data.platforms.size(), max_level_platforms, owner, "platforms");
    check_count(data.jump_pads.size(), max_level_jump_pads, owner, "jump pads");
    check_count(data.spawns.size(), max_level_spawns, owner, "spawn points");
}

} // namespace

void check_level(const LevelData& data) {
    check_counts(data);
    check_triangles(data.triangles, "the level");
    for (std::size_t i = 0; i < data.platforms.size(); ++i) {
        check_platform(data.platforms[i], "platform " + std::to_string(i));
    }
    for (const Spawn& spawn : data.spawns) {
        check_point(spawn.position, "a spawn point");
        require(std::isfinite(spawn.yaw), "a spawn point", "has a yaw that is not a finite number");
    }
    for (const JumpPad& pad : data.jump_pads) {
        check_point(pad.volume.min, "a jump pad");
        check_point(pad.volume.max, "a jump pad");
        require(ordered(pad.volume.min, pad.volume.max), "a jump pad", "has an inside-out volume");
        require(within(pad.velocity, max_speed), "a jump pad", "is faster than 1000 m/s");
    }
}

} // namespace surefoot::detail
