#pragma once

#include "model/frame.hpp"

namespace surefoot::window {

/// The camera of a client without a body. It follows a player until the move keys fly it away.
class Spectator {
public:
    /// Follows the next player or the one before, or from flight the last one again.
    void follow_next(const ClientCore& client, int places);
    /// Gives a frame its own player or its free camera, and tells the server what is looked at.
    void direct(DirectedFrame& frame, Controls& controls, Time now);

private:
    void start(const World& world, TickTime time, Controls& controls);
    void fly(const RawFrame& frame, Controls& controls, Time elapsed);

    std::optional<std::uint64_t> level_hash_;
    PlayerId followed_ = PlayerId::none;
    /// Nothing while it follows.
    std::optional<Position> eye_;
    Time last_frame_{};
};

} // namespace surefoot::window
