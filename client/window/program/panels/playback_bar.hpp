#pragma once

#include "model/playback.hpp"

namespace surefoot::window {

/// Pause, the timeline, the speed and the followed player.
void draw_playback_bar(Playback& playback);

} // namespace surefoot::window
