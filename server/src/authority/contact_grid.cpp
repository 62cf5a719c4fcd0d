#include "authority/contact_grid.hpp"

namespace surefoot::detail {
namespace {

/// More bodies than this in one cell push as one huddle, from their centre.
constexpr int max_in_cell = 24;

} // namespace

ContactGrid::ContactGrid(std::size_t slots) : grid_(slots) {
    bodies_.reserve(slots);
    points_.reserve(slots);
}

void ContactGrid::begin() {
    bodies_.clear();
    points_.clear();
    widest_ = 0;
}

void ContactGrid::add(const Contactor& body) {
    if (!body.has_size()) {
        return;
    }
    bodies_.push_back(body);
    points_.push_back({body.x, body.z});
    widest_ = std::max(widest_, std::min(body.radius, 1 << 28));
}

Contactor ContactGrid::huddle_of(const Grid::Cell& cell) const {
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t z = 0;
    Contactor huddle;
    for (const Grid::Index member : grid_.members(cell)) {
        const Contactor& body = bodies_[member];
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

void ContactGrid::end() {
    grid_.build(points_, 2 * widest_);
    for (const Grid::Cell& cell : grid_.cells()) {
        if (cell.count > max_in_cell) {
            bodies_[grid_.members(cell).front()] = huddle_of(cell);
        }
    }
}

void ContactGrid::press(PushSum& sum) const {
    grid_.near({sum.body().x, sum.body().z}, sum.reach(widest_), [&](const Grid::Cell& cell) {
        if (cell.count <= max_in_cell) {
            for (const Grid::Index other : grid_.members(cell)) {
                sum.add(bodies_[other]);
            }
        } else if (sum.add(bodies_[grid_.members(cell).front()], cell.count)) {
            // Or those on one spot would move as one.
            sum.scatter(cell.count / 2);
        }
    });
}

} // namespace surefoot::detail
