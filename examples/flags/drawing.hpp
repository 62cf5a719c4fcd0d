#pragma once

// How the game looks, live and in playback.

#include "game.hpp"

#include <surefoot/presenter.hpp>

#include <deque>
#include <string>
#include <vector>

namespace flags {

constexpr Colour colour_of(TeamId team) {
    return team == red ? Colour{0.96F, 0.25F, 0.2F} : Colour{0.15F, 0.5F, 1};
}

/// Soldiers, flags, packs and crates.
void draw_figures(const Frame<Flags>& frame, Canvas& canvas);

/// Rockets, and all that fades: their trails, blasts, tracers and what is left of the fallen.
class Effects {
public:
    void add_blast(Position centre);
    void add_tracer(Position eye, Position end);
    void add_fall(Position feet, Colour colour);
    void draw(const Frame<Flags>& frame, Canvas& canvas);

private:
    /// A soft spot that drifts, grows and changes colour.
    struct Puff {
        Position position;
        Vec3 velocity;
        float radius = 0;
        float growth = 0;
        Colour from;
        Colour to;
        float seconds = 0;
        float age = 0;
    };
    struct Streak {
        Position from;
        Position to;
        float age = 0;
    };

    void draw_rocket(const Rocket& rocket, float seconds, Canvas& canvas);

    std::vector<Puff> puffs_;
    std::vector<Streak> tracers_;
};

/// The score, the news, health and ammunition.
class Hud {
public:
    void add(const News& news) { news_.push_back({news}); }
    void add(const HitMarker& hit) { hit_ = {hit}; }
    void draw(const Frame<Flags>& frame, Canvas& canvas);

private:
    template <class Value> struct Aging {
        Value value;
        float age = 0;
    };

    void draw_news(const Frame<Flags>& frame, Canvas& canvas) const;
    void draw_soldier(const Frame<Flags>& frame, const Soldier& soldier, Canvas& canvas);

    std::deque<Aging<News>> news_;
    Aging<HitMarker> hit_{{}, 1};
    /// The health of the last frame, and how long ago it fell.
    Aging<int> health_{0, 1};
};

} // namespace flags
