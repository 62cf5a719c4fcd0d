#include "drawing.hpp"

#include <algorithm>
#include <cmath>

namespace flags {
namespace {

constexpr Colour flash{1, 0.95F, 0.6F};
constexpr Colour fire{1, 0.45F, 0.08F};
constexpr Colour smoke{0.42F, 0.42F, 0.46F, 0};
constexpr float tracer_seconds = 0.25F;

/// One of so many directions that are spread evenly over a sphere.
Vec3 spread(int index, int count) {
    constexpr float golden_angle = 137.5F;
    const float height = (2 * static_cast<float>(index) + 1) / static_cast<float>(count) - 1;
    return direction(static_cast<float>(index) * golden_angle) * std::sqrt(1 - height * height) +
           up * height;
}

Colour between(Colour from, Colour to, float share) {
    return {std::lerp(from.red, to.red, share), std::lerp(from.green, to.green, share),
            std::lerp(from.blue, to.blue, share), std::lerp(from.alpha, to.alpha, share)};
}

} // namespace

void Effects::add_blast(Position centre) {
    constexpr int count = 16;
    for (int index = 0; index < count; ++index) {
        const Vec3 way = spread(index, count);
        puffs_.push_back(
            {centre + way * 0.9F, way * 2.5F + up, 0.6F, 1, fire.faded(0.85F), smoke, 0.7F});
        puffs_.push_back(
            {centre + way * 1.4F, way * 9 + up * 2, 0.14F, 0, flash, fire.faded(0.3F), 0.35F});
    }
    puffs_.push_back({centre + up * 0.4F, up, 1, 4, flash, fire.faded(0), 0.35F});
}

/// It starts at the gun, beside and below the eye.
void Effects::add_tracer(Position eye, Position end) {
    const Vec3 aim = normalized(end - eye);
    tracers_.push_back({eye + aim * 0.7F + cross(aim, up) * 0.2F - up * 0.2F, end});
    puffs_.push_back({end - aim * 0.1F, up, 0.2F, 1, flash, smoke, 0.3F});
}

void Effects::add_fall(Position feet, Colour colour) {
    constexpr int count = 20;
    for (int index = 0; index < count; ++index) {
        const Vec3 way = spread(index, count);
        puffs_.push_back({feet + up, way * 2.5F + up, 0.35F, -0.2F, colour, colour.faded(0), 0.8F});
    }
}

void Effects::draw_rocket(const Rocket& rocket, float seconds, Canvas& canvas) {
    const Vec3 way = normalized(rocket.velocity);
    const Position tail = rocket.position - way * 0.5F;
    canvas.capsule(tail, rocket.position, 0.11F, palette::ink);
    canvas.glow(tail - way * 0.15F, 0.45F, fire);
    canvas.glow(tail - way * 0.1F, 0.25F, flash);
    // Smoke all along this frame's way, so that the trail is as dense at any frame rate.
    const float flown = std::min(length(rocket.velocity) * seconds, 6.0F);
    const int count = static_cast<int>(std::ceil(flown / 0.2F));
    for (int index = 0; index < count; ++index) {
        const float back = flown * static_cast<float>(index) / static_cast<float>(count);
        const Colour fresh{1, 0.9F, 0.8F, 0.7F};
        puffs_.push_back({tail - way * (back + 0.3F), up * 0.4F, 0.2F, 0.7F, fresh, smoke, 0.6F,
                          back / length(rocket.velocity)});
    }
}

void Effects::draw(const Frame<Flags>& frame, Canvas& canvas) {
    const auto seconds = static_cast<float>(to_seconds(frame.elapsed));
    for (const auto [shooter, rocket] : frame.projectiles<Rocket>()) {
        if (length(rocket.position - frame.camera_position) > 1.5F) {
            draw_rocket(rocket, seconds, canvas);
        }
    }
    for (Puff& puff : puffs_) {
        const Position place = puff.position + puff.velocity * puff.age;
        const float radius = puff.radius + puff.growth * puff.age;
        // What is in the camera's face would blind it.
        const float clear = std::min(1.0F, length(place - frame.camera_position) / (4 * radius));
        canvas.glow(place, radius,
                    between(puff.from, puff.to, puff.age / puff.seconds).faded(clear * clear));
        puff.age += seconds;
    }
    for (Streak& tracer : tracers_) {
        canvas.line(tracer.from, tracer.to, 0.05F,
                    palette::amber.faded(1 - tracer.age / tracer_seconds));
        tracer.age += seconds;
    }
    std::erase_if(puffs_, [](const Puff& puff) { return puff.age >= puff.seconds; });
    std::erase_if(tracers_, [](const Streak& tracer) { return tracer.age >= tracer_seconds; });
}

} // namespace flags
