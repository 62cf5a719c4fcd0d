#pragma once

#include "model/character/aim.hpp"

#include <map>

namespace surefoot::window {

/// How a stance looks, in degrees.
struct StanceLook {
    /// Of the figure.
    float tilt = 0;
    float roll = 0;
    /// Of the camera that follows it.
    float widening = 0;
    float camera_roll = 0;
};

StanceLook look_of(CharacterStance stance);

/// Leans each figure into its stance, and marks the stances that scrape or splash.
class Poses {
public:
    void draw(const FrameInfo& frame, std::span<const DrawnCharacter> players, Canvas& canvas);

private:
    struct Lean {
        float tilt = 0;
        float roll = 0;
    };

    /// Of those who were in the last frame.
    std::map<PlayerId, Lean> leans_;
};

} // namespace surefoot::window
