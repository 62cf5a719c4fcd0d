#pragma once

#include "model/character/aim.hpp"

namespace surefoot::window {

/// What is still visible of the last half second.
class Effects {
public:
    /// Starts an event's effect, or removes it if the event was cancelled.
    void add(PlayerId player, const ClientEvent& event, Position feet);
    void add_tracer(const Aim& aim) { tracers_.push_back({aim}); }
    void advance(Time elapsed);
    void draw(const CharacterProfile& profile, Canvas& canvas) const;

    /// Swells from 0 to 1 and fades after a player's dash, for the field of view.
    [[nodiscard]] float rush(PlayerId player) const;

    /// An event, where it happened. `life` runs from 0 to 1.
    struct Burst {
        PlayerId player;
        ClientEvent event;
        Position feet;
        float life = 0;
    };
    /// The trail of a shot.
    struct Tracer {
        Aim aim;
        float life = 0;
    };

private:
    std::vector<Burst> bursts_;
    std::vector<Tracer> tracers_;
};

} // namespace surefoot::window
