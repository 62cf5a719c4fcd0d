#include "routes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace flags {
namespace {

constexpr float longest_walk = 24;
constexpr float no_way = 1e6F;

/// Feels along the straight way, a stride at a time, for walls and for a floor.
bool can_walk(const World& world, Position from, Position to) {
    const Vec3 way = horizontal(to - from);
    if (length(way) > longest_walk) {
        return false;
    }
    const int strides = static_cast<int>(length(way)) + 1;
    const Vec3 stride = way / static_cast<float>(strides);
    for (int taken = 0; taken < strides; ++taken) {
        const Position knees = from + up * 0.6F;
        const std::optional<Hit> floor = world.raycast({knees + stride, -up, 20}, Tick{});
        if (!floor || world.sweep({0.35F, 1.1F}, knees, stride, Tick{})) {
            return false;
        }
        from = floor->point;
    }
    return std::abs(from.y - to.y) < 1;
}

} // namespace

Routes::Routes(const World& world) {
    std::vector<const LevelMarker*> markers;
    for (const LevelMarker& marker : world.level().data().markers) {
        if (!marker.spawn && !marker.name.starts_with("crate") && marker.name != "camera") {
            markers.push_back(&marker);
            places_.push_back(marker.pose.position);
        }
    }
    for (std::size_t from = 0; from < markers.size(); ++from) {
        const LevelProperties& properties = markers[from]->properties;
        for (std::size_t to = 0; to < markers.size(); ++to) {
            const float metres = length(places_[to] - places_[from]);
            if (properties.text("leads_to") == markers[to]->name) {
                links_.push_back({from, to, 4});
            } else if (properties.text("rocket_jump_to") == markers[to]->name) {
                links_.push_back({from, to, metres, true});
            } else if (from != to && !properties.contains("leads_to") &&
                       can_walk(world, places_[from], places_[to])) {
                links_.push_back({from, to, metres});
            }
        }
    }
}

Position Routes::place_nearest(Position point) const {
    const auto distance = [&](Position place) { return length(place - point); };
    return empty() ? point : std::ranges::min(places_, {}, distance);
}

Routes::Leg Routes::next_leg(const World& world, Position from, Position goal,
                             bool has_rocket) const {
    if (empty() || can_walk(world, from, goal)) {
        return {goal};
    }
    // How far it is from each place to the one nearest the goal, and the first leg of that way.
    std::vector<float> left(places_.size(), no_way);
    std::vector<Leg> onward(places_.size(), Leg{goal});
    const auto last = std::ranges::find(places_, place_nearest(goal));
    left[static_cast<std::size_t>(last - places_.begin())] = 0;
    for (bool shorter = true; shorter;) {
        shorter = false;
        for (const Link& link : links_) {
            if ((has_rocket || !link.rocket_jump) &&
                left[link.to] + link.metres < left[link.from]) {
                left[link.from] = left[link.to] + link.metres;
                onward[link.from] = {places_[link.to], link.rocket_jump};
                shorter = true;
            }
        }
    }

    std::vector<std::size_t> order(places_.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(
        order, {}, [&](std::size_t place) { return length(places_[place] - from) + left[place]; });
    for (const std::size_t place : order) {
        const float near = onward[place].rocket_jump ? 2 : 0.6F;
        if (length(places_[place] - from) < near) {
            return onward[place];
        }
        if (can_walk(world, from, places_[place])) {
            return {places_[place]};
        }
    }
    return {goal};
}

} // namespace flags
