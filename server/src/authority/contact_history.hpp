#pragma once

#include "authority/contact_grid.hpp"

namespace surefoot::detail {

/// Where the players stood on each recent tick.
class ContactHistory {
public:
    ContactHistory(TickCount ticks, std::size_t slots) {
        for (TickCount i = 0; i < ticks; ++i) {
            grids_.emplace_back(slots);
        }
    }

    /// A tick shares its grid with those a whole history away.
    [[nodiscard]] ContactGrid& at(Tick tick) { return grids_[place(tick)]; }
    [[nodiscard]] const ContactGrid& at(Tick tick) const { return grids_[place(tick)]; }

private:
    [[nodiscard]] std::size_t place(Tick tick) const {
        return static_cast<std::size_t>(tick.number + std::ssize(grids_)) % grids_.size();
    }

    std::vector<ContactGrid> grids_;
};

} // namespace surefoot::detail
