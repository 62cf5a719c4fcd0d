#pragma once

#include "measure/statistics.hpp"

#include <surefoot/game.hpp>

#include <deque>
#include <vector>

namespace surefoot::detail {

/// Compares players as others drew them with the paths that the server finally confirmed.
class RemoteError {
public:
    /// Where an error is counted. The second may be null.
    using Histograms = std::array<Histogram*, 2>;

    explicit RemoteError(TickCount kept_ticks) : kept_(kept_ticks) {}

    void confirmed(PlayerId player, Tick tick, const Body& body);
    /// A client drew `body` at `sight`. It is judged as soon as that moment has been confirmed.
    void drawn(PlayerId player, const Body& body, const Sight& sight, const World& world,
               Histograms errors);

private:
    struct Point {
        Position position;
        std::uint8_t teleports = 0;
    };
    struct Drawing {
        TickTime when;
        Point point;
        Histograms errors;
    };
    struct Path {
        /// One for each tick up to `newest`.
        std::deque<Point> points;
        Tick newest;
        std::vector<Drawing> waiting;
    };

    Path& path_of(PlayerId player);
    /// False if the path does not reach that far yet.
    bool judge(const Path& path, const Drawing& drawing);

    TickCount kept_;
    std::vector<Path> paths_;
};

} // namespace surefoot::detail
