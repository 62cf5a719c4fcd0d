#pragma once

#include "measure/statistics.hpp"

#include <surefoot/game.hpp>

#include <deque>
#include <vector>

namespace surefoot::detail {

/// Counts how many of a player's nearest others each of its snapshots held.
class Freshness {
public:
    static constexpr std::size_t nearest = 16;

    struct Place {
        PlayerId player;
        Vec3 position;
    };

    explicit Freshness(TickCount kept_ticks) : kept_(kept_ticks) {}

    /// Where the server had everyone, in order of id, on the tick after the last one given.
    void ticked(Tick tick, std::vector<Place> places);
    void received(PlayerId viewer, Tick tick, std::span<const PlayerId> updated, Mean& share);

private:
    TickCount kept_;
    std::deque<std::vector<Place>> ticks_;
    Tick newest_;
    std::vector<std::pair<float, PlayerId>> others_;
};

} // namespace surefoot::detail
