#pragma once

#include <surefoot/character.hpp>
#include <surefoot/presenter.hpp>

namespace surefoot::window {

using DrawnCharacter = DrawnPlayer<CharacterState>;

/// The ray that the server would cast for a shot now, and where it would end.
struct Aim {
    Position from;
    Position to;
    bool on_player = false;
};

/// The crosshair goes on `to`, so it tells the truth wherever the camera is.
Aim aim_from(Position eye, Look look, const FrameInfo& frame,
             std::span<const DrawnCharacter> players);

} // namespace surefoot::window
