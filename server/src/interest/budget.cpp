#include "interest/budget.hpp"

namespace surefoot::detail {
namespace {

/// A player without a baseline costs about this many with one.
constexpr float arrival_cost = 3;

float weight_of(int players, int arrivals) {
    return static_cast<float>(players) + (arrival_cost - 1) * static_cast<float>(arrivals);
}

/// How many players one snapshot may bring up to date, if every client gets as many.
float share_of_updates(const InterestContext& context) {
    constexpr float fewest = 24;
    const auto snapshots = static_cast<float>(context.viewers * context.options.snapshot_rate);
    return std::max(fewest, static_cast<float>(context.options.max_updates_per_second) / snapshots);
}

} // namespace

std::size_t view_size(const InterestContext& context) {
    const float turns = std::max(1.0F, static_cast<float>(context.options.snapshot_rate) / 5);
    const float served = always_fresh + (share_of_updates(context) - always_fresh) * turns;
    return static_cast<std::size_t>(
        std::min(served, static_cast<float>(context.options.max_visible)));
}

float Budget::room(const InterestContext& context, int bytes, int visible, int arrivals) const {
    const float dearness =
        visible > 0 ? weight_of(visible, arrivals) / static_cast<float>(visible) : 1;
    return std::min(0.9F * static_cast<float>(bytes) / (bytes_per_player_ * dearness),
                    share_of_updates(context));
}

void Budget::spent(std::size_t bytes, int players, int arrivals) {
    if (players > 0) {
        const float measured = static_cast<float>(bytes) / weight_of(players, arrivals);
        bytes_per_player_ += (std::max(measured, 0.5F) - bytes_per_player_) / 4;
    }
}

} // namespace surefoot::detail
