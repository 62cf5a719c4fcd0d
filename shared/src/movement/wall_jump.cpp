#include "movement/rules.hpp"

namespace surefoot::detail {
namespace {

std::optional<Contact> nearest_wall(Stepping& now) {
    const Walker walker = walker_of(now.state, now.profile);
    const float margin = now.profile.wall_jump.reach - walker.capsule.radius + height_tolerance;
    std::optional<Contact> nearest;
    now.around.scan(walker.capsule, now.state.position, margin, [&](const Contact& contact) {
        // What lies below the feet is part of the floor, such as the sides of its blocks.
        const bool is_wall = !walker.is_floor(contact.face) && !walker.is_floor(contact.normal) &&
                             !walker.is_floor(-contact.normal) &&
                             contact.point.y > height_tolerance;
        if (is_wall && contact.surface != Surface::no_wall_jump &&
            (!nearest || contact.nearer_than(*nearest))) {
            nearest = contact;
        }
    });
    return nearest;
}

} // namespace

[[gnu::noinline]] bool wall_jump(Stepping& now) {
    CharacterState& state = now.state;
    const auto& keys = now.profile.wall_jump;
    const auto wall = state.wall_jumps < keys.max_count ? nearest_wall(now) : std::nullopt;
    if (!wall) {
        return false;
    }
    const Vec3 away = normalized(horizontal(wall->normal));
    const float into_wall = std::max(-dot(state.velocity, away), 0.0F);
    take_off(state);
    state.velocity += away * (into_wall + keys.push_speed);
    state.velocity.y = keys.up_speed;
    ++state.wall_jumps;
    now.step.emit({EventKind::wall_jumped, away});
    return true;
}

} // namespace surefoot::detail
