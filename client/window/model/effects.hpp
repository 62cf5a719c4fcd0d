#pragma once

#include "model/aim.hpp"

#include <surefoot/client.hpp>

namespace surefoot::window {

inline constexpr float effect_seconds = 0.5F;

/// An event, where it happened.
struct Burst {
    ClientEvent event;
    Position feet;
    float age = 0;
};

/// The trail of a shot.
struct Tracer {
    Aim aim;
    float age = 0;
};

/// What is still visible of the last half second.
class Effects {
public:
    /// Starts an event's effect, or removes it if the event was cancelled.
    void add(const ClientEvent& event, Position feet);
    void add_tracer(const Aim& aim) { tracers_.push_back({aim}); }
    void advance(Time frame);

    [[nodiscard]] const std::vector<Burst>& bursts() const { return bursts_; }
    [[nodiscard]] const std::vector<Tracer>& tracers() const { return tracers_; }
    /// Swells from 0 to 1 and fades after a dash, for the field of view.
    [[nodiscard]] float rush() const;

private:
    std::vector<Burst> bursts_;
    std::vector<Tracer> tracers_;
};

} // namespace surefoot::window
