#include "model/camera.hpp"

#include <algorithm>

namespace surefoot::window {
namespace {

constexpr float crouch_seconds = 0.05F;
constexpr float rig_seconds = 0.07F;
constexpr float boom_return_seconds = 0.2F;
constexpr float max_field_of_view = 160;
// Lengths below are in body heights, so that a mouse and a giant are framed alike.
constexpr float boom_length = 2.8F;
constexpr float boom_lift = 0.32F;
constexpr float top_down_distance = 13;
constexpr float top_down_pitch = -62;
constexpr float top_down_field_of_view = 45;

Viewpoint looking(CameraMode mode, Look look, float field_of_view, float roll = 0) {
    Viewpoint view{mode};
    view.forward = direction(look.yaw, look.pitch);
    view.right = rotation_about(view.forward, roll)(direction(look.yaw - 90));
    view.up = cross(view.right, view.forward);
    const SinCos half = sin_cos(std::clamp(field_of_view, 1.0F, max_field_of_view) / 2);
    view.spread = half.sin / half.cos;
    return view;
}

/// How far a ball gets from the middle of the head, which is always clear of the level.
float free_distance(const FrameInfo& frame, Position from, Vec3 motion, float radius) {
    float reach = length(motion);
    // Platforms are drawn between two ticks, so the ball must clear them at both.
    for (const Tick tick : {frame.time.floor(), frame.time.floor() + 1}) {
        if (const auto hit =
                frame.world->sweep({radius, 2 * radius}, from - Vec3{0, radius, 0}, motion, tick)) {
            reach = std::min(reach, hit->distance);
        }
    }
    return reach;
}

} // namespace

CameraMode next_camera(CameraMode mode) {
    return static_cast<CameraMode>((static_cast<int>(mode) + 1) % 3);
}

const char* camera_name(CameraMode mode) {
    constexpr std::array names{"first-person", "third-person", "top-down"};
    return names[static_cast<std::size_t>(mode)];
}

float move_turn(CameraMode mode, MoveAxes axes, float view_yaw) {
    const float screen_yaw = mode == CameraMode::top_down ? 0 : view_yaw;
    switch (axes) {
    case MoveAxes::view: return screen_yaw - view_yaw;
    case MoveAxes::level: return std::round(screen_yaw / 45) * 45;
    default: return 0;
    }
}

float ease_toward(float from, float to, float seconds, Time elapsed) {
    return to + (from - to) * std::exp(-static_cast<float>(to_seconds(elapsed)) / seconds);
}

Viewpoint free_view(Position eye, Look look, float field_of_view) {
    Viewpoint view = looking(CameraMode::third_person, look, field_of_view);
    view.eye = eye;
    return view;
}

Viewpoint overview(const Level& level, float field_of_view) {
    Viewpoint view = looking(CameraMode::third_person, {30, -40}, field_of_view);
    const Bounds box = level.bounds();
    const float distance = std::min(length(box.max - box.min) * 0.6F, 150.0F);
    view.eye = Position{} + (box.min + box.max) / 2 - view.forward * distance;
    return view;
}

Viewpoint Camera::follow(const FrameInfo& frame, const CameraTarget& target, float field_of_view) {
    widening_ = ease_toward(widening_, target.rig.widening, rig_seconds, frame.elapsed);
    roll_ = ease_toward(roll_, target.rig.roll, rig_seconds, frame.elapsed);
    const Position eye = eased_eye(target, frame.elapsed);
    if (frame.camera == CameraMode::top_down) {
        Viewpoint view = looking(frame.camera, {0, top_down_pitch}, top_down_field_of_view);
        view.eye = target.feet - view.forward * (top_down_distance * target.size);
        return view;
    }
    const bool at_eye = frame.camera == CameraMode::first_person;
    Viewpoint view =
        looking(frame.camera, frame.look, field_of_view + widening_, at_eye ? roll_ : 0);
    const Vec3 boom = (view.up * boom_lift - view.forward * boom_length) * target.size;
    view.eye = at_eye ? eye : on_boom(frame, target, eye + boom);
    return view;
}

Position Camera::eased_eye(const CameraTarget& target, Time elapsed) {
    const Vec3 offset = target.eye - target.feet;
    const float eased =
        ease_toward(eye_height_.value_or(offset.y), offset.y, crouch_seconds, elapsed);
    eye_height_ = eased;
    return target.feet + Vec3{offset.x, eased, offset.z};
}

Position Camera::on_boom(const FrameInfo& frame, const CameraTarget& target, Position wanted) {
    const Position head = target.feet + Vec3{0, target.shape.height - target.shape.radius, 0};
    const Vec3 boom = wanted - head;
    const float free = free_distance(frame, head, boom, target.shape.radius / 2) / length(boom);
    // It comes in at once, or it would be inside the wall, and goes back out gently.
    boom_share_ =
        std::min(free, ease_toward(boom_share_, free, boom_return_seconds, frame.elapsed));
    return head + boom * boom_share_;
}

} // namespace surefoot::window
