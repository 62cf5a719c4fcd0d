#pragma once

#include "authority/grid.hpp"
#include "game/contact.hpp"

namespace surefoot::detail {

/// Where the players who collide stood on one tick. Finding one body's push takes bounded work,
/// and does not depend on the order in which they were added.
class ContactGrid {
public:
    explicit ContactGrid(std::size_t slots);

    void begin();
    void add(const Contactor& body);
    /// Makes `press` ready.
    void end();

    /// Adds everyone who touches the sum's body.
    void press(PushSum& sum) const;

private:
    [[nodiscard]] Contactor huddle_of(const Grid::Cell& cell) const;

    std::vector<Contactor> bodies_;
    std::vector<Grid::Point> points_;
    std::int32_t widest_ = 0;
    Grid grid_;
};

} // namespace surefoot::detail
