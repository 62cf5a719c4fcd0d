#pragma once

#include "crowd.hpp"

namespace surefoot::bench {

/// What one controller cost, and what shows how much work it did.
struct Result {
    double ns_per_step = 0;
    /// Metres a second over the ground.
    double mean_speed = 0;
    double grounded_share = 0;
};

/// Gives every crowd the same wandering inputs for `ticks` ticks, after a second to warm up. They
/// take turns, so that a slow spell of the machine falls on them all.
std::vector<Result> race(std::span<const std::unique_ptr<Crowd>> crowds, int tick_rate, int ticks);

} // namespace surefoot::bench
