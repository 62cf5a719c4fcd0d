#pragma once

// What the tests of the moves add to the movement tests' rig.

#include "movement/rig.hpp"

namespace surefoot::testing {

inline constexpr Hands running = ahead + button::sprint;

constexpr Hands looking(Hands hands, float yaw, float pitch = 0) {
    hands.yaw = yaw;
    hands.pitch = pitch;
    return hands;
}

inline Scene with_volume(Scene scene, const std::string& kind, Bounds box) {
    scene.data.volumes.push_back({kind, kind, box});
    return scene;
}

/// Makes everything in a scene part of one platform that moves at a steady velocity.
inline Scene carried(Scene scene, Vec3 velocity) {
    constexpr float seconds = 100;
    scene.data.platforms.push_back(
        {"deck", std::move(scene.data.triangles), {{0, {}}, {seconds, velocity * seconds}}});
    scene.data.triangles.clear();
    for (LevelVolume& volume : scene.data.volumes) {
        volume.platform = PlatformId{0};
    }
    return scene.box({900, -20, 900}, {901, -19, 901});
}

/// Holds an input until an event of a kind comes, and returns how many ticks that took.
inline int hold_for(Rig& rig, Hands hands, EventKind kind) {
    const int before = rig.count(kind);
    return rig.hold_until(hands, [&] { return rig.count(kind) > before; });
}

} // namespace surefoot::testing
