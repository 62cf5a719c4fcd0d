#pragma once

#include "model/viewpoint.hpp"

namespace surefoot::window {

CameraMode next_camera(CameraMode mode);
const char* camera_name(CameraMode mode);

/// How far to turn the move vector so that "forward" goes up the screen.
float move_turn(CameraMode mode, MoveAxes axes, float view_yaw);

/// A value on its way to another, which closes most of the gap in so many seconds.
float ease_toward(float from, float to, float seconds, Time elapsed);

/// The body that a camera follows.
struct CameraTarget {
    Position feet;
    Capsule shape;
    Position eye;
    /// Its height when it stands, which scales the framing.
    float size = 0;
    CameraRig rig;
};

/// Follows a body. Only the eye's height, the length of the boom and the rig's angles are eased:
/// the body's motion and the view reach the picture as they are.
class Camera {
public:
    /// The frame must have a world.
    Viewpoint follow(const FrameInfo& frame, const CameraTarget& target, float field_of_view);

private:
    Position eased_eye(const CameraTarget& target, Time elapsed);
    Position on_boom(const FrameInfo& frame, const CameraTarget& target, Position wanted);

    std::optional<float> eye_height_;
    float boom_share_ = 1;
    float widening_ = 0;
    float roll_ = 0;
};

/// For a spectator who flies.
Viewpoint free_view(Position eye, Look look, float field_of_view);

/// For when there is nobody to follow.
Viewpoint overview(const Level& level, float field_of_view);

} // namespace surefoot::window
