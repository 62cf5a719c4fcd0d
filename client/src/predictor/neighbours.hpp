#pragma once

#include "game/contact.hpp"
#include "predictor/venue.hpp"
#include "wire/snapshot.hpp"

namespace surefoot::detail {

/// The players who may soon touch the own body, carried forward to the ticks that it predicts.
class Neighbours {
public:
    explicit Neighbours(const Venue& venue) : venue_(venue), state_(venue.game.state.defaults) {}

    /// Takes them from the newest snapshot. `own` is the own body at about its tick.
    void update(const SnapshotReader& snapshots, const void* own);
    void clear() { near_.clear(); }
    /// The push that the server will give on `tick` to a body that was `own` on the tick before.
    [[nodiscard]] Vec3 push(Tick tick, const void* own) const;

private:
    struct Neighbour {
        Contactor body;
        /// Centimetres a tick.
        Vec3 pace;
    };

    const Venue& venue_;
    Tick seen_;
    std::vector<Neighbour> near_;
    Blob state_;
};

} // namespace surefoot::detail
