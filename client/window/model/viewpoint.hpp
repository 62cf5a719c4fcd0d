#pragma once

#include <surefoot/presenter.hpp>

namespace surefoot::window {

/// What one frame is seen from.
struct Viewpoint {
    CameraMode mode = CameraMode::first_person;
    Position eye;
    Vec3 forward{0, 0, -1};
    Vec3 right{1, 0, 0};
    Vec3 up{0, 1, 0};
    /// The tangent of half the vertical field of view.
    float spread = 1;
    /// The picture's width over its height.
    float aspect = 1;
};

} // namespace surefoot::window
