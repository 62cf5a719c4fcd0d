#include "authority/crowd.hpp"

namespace surefoot::detail {
namespace {

/// More bodies than this in one cell push as one, from their centre.
constexpr int max_in_cell = 24;

} // namespace

Crowd::Crowd(std::size_t max_players) : huddles_(max_players), grid_(max_players) {
    members_.reserve(max_players);
    points_.reserve(max_players);
}

void Crowd::clear() {
    members_.clear();
    points_.clear();
}

void Crowd::add(const Contactor& body, float push_speed, Vec3& push) {
    members_.push_back({body, push_speed, &push});
    points_.push_back({body.x, body.z});
}

Contactor Crowd::huddle_of(const Grid::Cell& cell) const {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t z = 0;
    Contactor huddle;
    for (const Grid::Index member : grid_.members(cell)) {
        const Contactor& body = members_[member].body;
        x += body.x;
        y += body.y;
        z += body.z;
        huddle.radius = std::max(huddle.radius, body.radius);
        huddle.height = std::max(huddle.height, body.height);
    }
    huddle.x = static_cast<std::int32_t>(x / cell.count);
    huddle.y = static_cast<std::int32_t>(y / cell.count);
    huddle.z = static_cast<std::int32_t>(z / cell.count);
    return huddle;
}

void Crowd::resolve() {
    std::int32_t widest = 1;
    for (const Member& member : members_) {
        widest = std::max(widest, member.body.radius);
    }
    const std::int32_t reach = 2 * std::min(widest, 1 << 28);
    grid_.build(points_, reach);
    for (const Grid::Cell& cell : grid_.cells()) {
        if (cell.count > max_in_cell) {
            huddles_[cell.first] = huddle_of(cell);
        }
    }
    for (std::size_t self = 0; self < members_.size(); ++self) {
        PushSum sum(members_[self].body);
        // It sends each body near a huddle its own way, or those on one spot would move as one.
        Contactor shadow = members_[self].body;
        shadow.player = PlayerId::none;
        grid_.near(points_[self], reach, [&](const Grid::Cell& cell) {
            if (cell.count > max_in_cell) {
                sum.add(huddles_[cell.first], cell.count);
                sum.add(shadow, cell.count / 2);
                return;
            }
            for (const Grid::Index other : grid_.members(cell)) {
                if (other != self) {
                    sum.add(members_[other].body);
                }
            }
        });
        *members_[self].push = sum.velocity(members_[self].push_speed);
    }
}

} // namespace surefoot::detail
