#include "predictor/dead_reckoning.hpp"

#include "wire/view_layout.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

constexpr double seconds_going_on = 0.25;
constexpr double longest_fall_seconds = 5;
constexpr float highest_step = 0.4F;
/// Positions come in whole centimetres.
constexpr float floor_margin = 0.04F;
constexpr float least_floor_normal = 0.5F;
/// For a fall that has been seen too briefly to measure.
constexpr float usual_gravity = 20;
constexpr float most_gravity = 60;
constexpr float fastest_fall = 50;

float step_height(Capsule shape) {
    return std::clamp(shape.height - 2 * shape.radius, 0.0F, highest_step);
}

Capsule above_steps(Capsule shape) { return {shape.radius, shape.height - step_height(shape)}; }

/// Where the feet rest on a floor between a step above them and so far below.
std::optional<Position> floor_near(const World& world, Capsule shape, Position feet, float below,
                                   Tick tick) {
    const float lift = step_height(shape);
    const std::optional<Hit> hit =
        world.sweep(above_steps(shape), feet + Vec3{0, lift, 0}, {0, -lift - below, 0}, tick);
    return hit && hit->normal.y > least_floor_normal
               ? std::optional(feet + Vec3{0, lift - hit->distance, 0})
               : std::nullopt;
}

} // namespace

Position slide_over_steps(const World& world, Capsule shape, Position from, Vec3 motion,
                          Tick tick) {
    const Vec3 lift{0, step_height(shape), 0};
    const Vec3 velocity = motion * static_cast<float>(world.tick_rate());
    const Position feet =
        world.slide(above_steps(shape), from + lift, velocity, tick).position - lift;
    const std::optional<Hit> below = world.sweep(above_steps(shape), feet + lift, -lift, tick);
    return below ? feet + Vec3{0, lift.y - below->distance, 0} : feet;
}

DeadReckoning::DeadReckoning(const World& world, std::span<const PathPoint> path, Capsule shape,
                             PlatformId platform)
    : world_(&world), shape_(shape), platform_(platform), start_(path.front().tick), tick_(start_),
      before_(path.front().position), position_(before_) {
    if (path.size() < 2) {
        return;
    }
    velocity_ = velocity_between(path[0], path[1]);
    if (path.size() > 2) {
        const Vec3 earlier = velocity_between(path[1], path[2]);
        velocity_ = is_leap(length(velocity_), length(earlier)) ? earlier : velocity_;
    }
    // On a floor, they rise no faster than its slope allows.
    const float run = std::hypot(velocity_.x, velocity_.z);
    is_grounded_ = velocity_.y < 1 + 2 * run && is_on_floor();
    if (!is_grounded_) {
        find_gravity(path);
    }
}

Position DeadReckoning::carried(Position position, Tick from, Tick to) const {
    return drawn_on_platform(*world_, {position, {}, platform_}, {from, to});
}

Vec3 DeadReckoning::velocity_between(const PathPoint& newer, const PathPoint& older) const {
    const float rate =
        static_cast<float>(world_->tick_rate()) / static_cast<float>(newer.tick - older.tick);
    return (newer.position - carried(older.position, older.tick, newer.tick)) * rate;
}

void DeadReckoning::find_gravity(std::span<const PathPoint> path) {
    const auto seconds = [this](const PathPoint& newer, const PathPoint& older) {
        return static_cast<float>(newer.tick - older.tick) /
               static_cast<float>(world_->tick_rate());
    };
    float pull = 0;
    if (path.size() > 2) {
        const PathPoint& middle = path[path.size() / 2];
        pull = (velocity_between(middle, path.back()).y - velocity_between(path[0], middle).y) /
               (seconds(path[0], path.back()) / 2);
    }
    constexpr float noise = 3;
    if (std::abs(pull) > noise) {
        // A pull upward is a jump within the path.
        gravity_ = pull > 0 ? usual_gravity : std::clamp(pull, usual_gravity / 2, most_gravity);
        velocity_.y -= *gravity_ * seconds(path[0], path[1]) / 2;
    } else if (velocity_.y < -1) {
        gravity_ = std::max(pull, 0.0F);
    }
}

bool DeadReckoning::is_on_floor() const {
    return floor_near(*world_, shape_, position_, floor_margin, tick_).has_value();
}

void DeadReckoning::step() {
    const float dt = 1 / static_cast<float>(world_->tick_rate());
    const double seconds = static_cast<double>(tick_ - start_) / world_->tick_rate();
    before_ = position_;
    ++tick_;
    position_ = carried(position_, tick_ - 1, tick_);
    if (seconds >= (gravity_ ? longest_fall_seconds : seconds_going_on)) {
        return;
    }
    if (is_grounded_) {
        velocity_.y = 0;
        position_ = slide_over_steps(*world_, shape_, position_, velocity_ * dt, tick_);
        if (const std::optional<Position> floor =
                floor_near(*world_, shape_, position_, highest_step, tick_)) {
            position_ = *floor;
        } else {
            is_grounded_ = false;
            gravity_ = usual_gravity;
        }
        return;
    }
    const float gain = velocity_.y > -fastest_fall ? gravity_.value_or(0) * dt : 0;
    const Slide slide = world_->slide(shape_, position_, velocity_ - Vec3{0, gain / 2, 0}, tick_);
    position_ = slide.position;
    if (slide.touched && velocity_.y <= 0 && is_on_floor()) {
        is_grounded_ = true;
        gravity_.reset();
    } else {
        velocity_ = slide.velocity - Vec3{0, gain / 2, 0};
    }
}

Position DeadReckoning::at(TickTime when) {
    // A server can claim any tick, and a client times out long before this.
    const Tick last = start_ + TickCount{60} * world_->tick_rate();
    while (tick_ <= std::min(when.floor(), last)) {
        step();
    }
    const auto left = static_cast<float>(std::clamp(TickTime(tick_).ticks - when.ticks, 0.0, 1.0));
    return position_ + (before_ - position_) * left;
}

} // namespace surefoot::detail
