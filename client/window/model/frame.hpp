#pragma once

// Following a player who is not one's own, in playback or as a spectator.

#include <surefoot/controls.hpp>
#include <surefoot/presenter.hpp>

namespace surefoot::window {

/// A frame, with what only the window needs of it.
struct DirectedFrame : RawFrame {
    /// Where the camera is while a spectator flies it.
    std::optional<Position> free_camera;
};

/// Makes a player the frame's own, if they are in it.
void follow(RawFrame& frame, PlayerId player);

/// The one so many places on in a ring, or the first if `from` is not there.
PlayerId next_player(std::span<const PlayerId> players, PlayerId from, int places);

/// The followed player's view, unless the watcher has taken the mouse to look around.
Look watchers_look(const RawFrame& frame, Controls& controls);

} // namespace surefoot::window
