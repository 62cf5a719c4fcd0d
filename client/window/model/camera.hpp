#pragma once

#include "model/scene.hpp"

namespace surefoot::window {

enum class CameraMode : std::uint8_t { first_person, third_person, top_down };

/// The mode that suits the way a profile moves.
CameraMode camera_for(const CharacterProfile& profile);
CameraMode next_camera(CameraMode mode);
const char* camera_name(CameraMode mode);

/// How far to turn the move vector so that "forward" goes up the screen.
float move_turn(CameraMode mode, const CharacterProfile& profile, float view_yaw);

/// Where the player looks, in degrees.
struct Look {
    float yaw = 0;
    float pitch = 0;
};

/// A place in the picture, from -1 to 1 each way, with y up.
struct PicturePoint {
    float x = 0;
    float y = 0;
};

/// What one frame is seen from.
struct Viewpoint {
    CameraMode mode = CameraMode::first_person;
    Position eye;
    Vec3 forward{0, 0, -1};
    Vec3 right{1, 0, 0};
    Vec3 up{0, 1, 0};
    /// The tangent of half the vertical field of view.
    float spread = 1;

    /// Nothing if the point is behind the camera.
    [[nodiscard]] std::optional<PicturePoint> project(Position point, float aspect) const;
};

/// Follows the own body. Only the eye's height and the length of the boom are eased: the body's
/// motion and the view reach the picture as they are.
class Camera {
public:
    /// The scene must have a world. With nobody to follow, it looks over the level.
    Viewpoint follow(const Scene& scene, CameraMode mode, Look look, float field_of_view,
                     Time frame);

private:
    Position eased_eye(const Figure& own, const CharacterProfile& profile, Time frame);
    Position on_boom(const Scene& scene, const Figure& own, Position wanted, Time frame);

    std::optional<float> eye_height_;
    float boom_share_ = 1;
};

} // namespace surefoot::window
