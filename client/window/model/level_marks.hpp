#pragma once

#include "model/draw_list.hpp"

namespace surefoot::window {

/// The parts of a level that have no triangles: jump pads, water, ladders, teleporters and kill
/// volumes. A game's own kinds of volume are left to the game.
void draw_level_marks(DrawList& list);

} // namespace surefoot::window
