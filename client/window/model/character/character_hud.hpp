#pragma once

#include "model/character/aim.hpp"

namespace surefoot::window {

/// The server's answer to the last shot.
struct Verdict {
    bool hit = false;
    std::string target;
    float distance = 0;
    Time age{};
};

void draw_crosshair(const Aim& aim, CameraMode camera, Canvas& canvas);
void draw_verdict(const Verdict& verdict, const Aim& aim, Canvas& canvas);
/// Speed, jumps left and the dash's cooldown.
void draw_gauges(const CharacterState& body, const CharacterProfile& profile, Canvas& canvas);

} // namespace surefoot::window
