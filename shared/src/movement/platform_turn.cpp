#include <surefoot/character.hpp>

namespace surefoot {

float platform_yaw_change(const World& world, PlatformId platform, TickTime from, TickTime to) {
    if (platform == PlatformId::none) {
        return 0;
    }
    const Rotation a = world.platform_pose(platform, from).rotation;
    const Rotation b = world.platform_pose(platform, to).rotation;
    // The twist about Y of the rotation from one to the other, so that a deck's rocking adds none.
    const float y = b.y * a.w - b.w * a.y + b.x * a.z - b.z * a.x;
    const float w = b.w * a.w + b.x * a.x + b.y * a.y + b.z * a.z;
    return wrap_degrees(2 * atan2_degrees(y, w));
}

} // namespace surefoot
