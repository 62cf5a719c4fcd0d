#pragma once

#include "authority/crowd.hpp"

namespace surefoot::detail {

/// The crowd of each recent tick.
class CrowdHistory {
public:
    CrowdHistory(TickCount ticks, std::size_t max_players) {
        for (TickCount i = 0; i < ticks; ++i) {
            crowds_.emplace_back(max_players);
        }
    }

    /// A tick shares its crowd with those a whole history away.
    [[nodiscard]] Crowd& at(Tick tick) { return crowds_[place(tick)]; }
    [[nodiscard]] const Crowd& at(Tick tick) const { return crowds_[place(tick)]; }

private:
    [[nodiscard]] std::size_t place(Tick tick) const {
        return static_cast<std::size_t>(tick.number + std::ssize(crowds_)) % crowds_.size();
    }

    std::vector<Crowd> crowds_;
};

} // namespace surefoot::detail
