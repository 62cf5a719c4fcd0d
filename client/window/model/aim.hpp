#pragma once

#include "model/camera.hpp"

namespace surefoot::window {

/// The ray that the server would cast for a shot now, and where it would end.
struct Aim {
    Position from;
    Position to;
    bool on_player = false;
};

/// The crosshair goes on `to`, so it tells the truth wherever the camera is.
Aim aim_of(const Scene& scene, const Figure& shooter, Look look);

} // namespace surefoot::window
