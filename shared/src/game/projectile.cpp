#include "game/contact.hpp"
#include "game/projectile_slots.hpp"

namespace surefoot {
namespace {

constexpr float longest_fuse = 60;
/// A ball is put this far off what it touched, so that its next sweep starts clear.
constexpr float skin = 0.002F;
constexpr int max_touches_in_a_tick = 3;

double rounded(double value, double step, double limit) {
    return detail::nearest_step(std::clamp(value, -limit, limit), step) * step;
}

} // namespace

void Projectile::launch(Tick tick) {
    const auto place = [](double value) {
        return rounded(value, detail::launch_position_step, 1e6);
    };
    const auto speed = [](float value) {
        return static_cast<float>(rounded(value, detail::launch_velocity_step, 1000));
    };
    position = {place(position.x), place(position.y), place(position.z)};
    velocity = {speed(velocity.x), speed(velocity.y), speed(velocity.z)};
    launched = static_cast<std::uint16_t>(tick.number);
    bounced = 0;
    flying = true;
}

std::optional<Hit> Projectile::fly(const Ballistics& ballistics, const World& world, Tick tick) {
    const auto tick_rate = static_cast<float>(world.tick_rate());
    const Capsule ball{ballistics.radius, 2 * ballistics.radius};
    float seconds = 1 / tick_rate;
    // Half before the move and half after, so that the arc is the same at every tick rate.
    const float half_fall = ballistics.gravity * seconds / 2;
    velocity.y -= half_fall;
    for (int touch = 0; touch < max_touches_in_a_tick && velocity != Vec3{}; ++touch) {
        const Vec3 move = velocity * seconds;
        const float range = length(move);
        const std::optional<Hit> hit =
            ballistics.radius > 0
                ? world.sweep(ball, position - Vec3{0, ball.radius, 0}, move, tick)
                : world.raycast({position, normalized(move), range}, tick);
        if (!hit || !(range > 0)) {
            position += move;
            break;
        }
        position += move * (hit->distance / range) + hit->normal * skin;
        if (ballistics.bounces < Ballistics::endless && bounced >= ballistics.bounces) {
            flying = false;
            return hit;
        }
        bounced = static_cast<std::uint8_t>(std::min(bounced + 1, Ballistics::endless));
        velocity =
            (velocity - hit->normal * (2 * dot(velocity, hit->normal))) * ballistics.restitution;
        seconds *= std::max(0.0F, 1 - hit->distance / range);
    }
    velocity.y -= half_fall;
    flying =
        static_cast<float>(age(tick)) + 0.5F < std::min(ballistics.fuse, longest_fuse) * tick_rate;
    return std::nullopt;
}

} // namespace surefoot
