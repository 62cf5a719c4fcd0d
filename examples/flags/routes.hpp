#pragma once

#include "game.hpp"

#include <vector>

namespace flags {

/// The ways through a level, for bots. They run between its markers, straight wherever a soldier
/// can walk or drop. A marker's property `leads_to` names another that a pad or a teleporter at it
/// leads to, and `rocket_jump_to` one that a rocket jump from it reaches.
class Routes {
public:
    /// One part of a way.
    struct Leg {
        Position to;
        bool rocket_jump = false;
    };

    Routes() = default;
    explicit Routes(const World& world);

    [[nodiscard]] bool empty() const { return places_.empty(); }
    /// The marker that is nearest to a point, or in a level with none the point itself.
    [[nodiscard]] Position place_nearest(Position point) const;
    /// Where to head next.
    [[nodiscard]] Leg next_leg(const World& world, Position from, Position goal,
                               bool has_rocket) const;

private:
    struct Link {
        std::size_t from = 0;
        std::size_t to = 0;
        float metres = 0;
        bool rocket_jump = false;
    };

    std::vector<Position> places_;
    std::vector<Link> links_;
};

} // namespace flags
