#pragma once

#include <surefoot/step.hpp>

#include <span>

namespace surefoot::detail {

/// Where another player was seen.
struct PathPoint {
    Tick tick;
    Position position;
};

/// Whether a speed is too sudden to be motion. Then it is the server mending its guess.
inline bool is_leap(double speed, double speed_before) { return speed > 45 + 1.5 * speed_before; }

/// Moves a capsule along the level as `World::slide` does, but up what is as low as a stair.
Position slide_over_steps(const World& world, Capsule shape, Position from, Vec3 motion, Tick tick);

/// Where a player goes after their last news: on for a moment and then no farther, along floors and
/// walls, and down to the ground if they were falling. It knows no game's rules, only the path.
class DeadReckoning {
public:
    /// `path` is newest first, and not empty.
    DeadReckoning(const World& world, std::span<const PathPoint> path, Capsule shape,
                  PlatformId platform);

    /// The tick of the news that it goes by.
    [[nodiscard]] Tick start() const { return start_; }
    /// Moments before one that it was asked for are not remembered.
    Position at(TickTime when);

private:
    /// A position on one tick, moved to another with the platform.
    [[nodiscard]] Position carried(Position position, Tick from, Tick to) const;
    [[nodiscard]] Vec3 velocity_between(const PathPoint& newer, const PathPoint& older) const;
    void find_gravity(std::span<const PathPoint> path);
    [[nodiscard]] bool is_on_floor() const;
    void step();

    const World* world_;
    Capsule shape_;
    PlatformId platform_;
    Tick start_;
    Tick tick_;
    Position before_;
    Position position_;
    Vec3 velocity_;
    bool is_grounded_ = false;
    /// In the air. Without it they climb, swim or fly.
    std::optional<float> gravity_;
};

} // namespace surefoot::detail
