#include "model/camera.hpp"

#include <algorithm>

namespace surefoot::window {
namespace {

constexpr float crouch_seconds = 0.05F;
constexpr float boom_return_seconds = 0.2F;
// Lengths below are in body heights, so that a mouse and a giant are framed alike.
constexpr float boom_length = 2.8F;
constexpr float boom_lift = 0.32F;
constexpr float top_down_distance = 13;
constexpr float top_down_pitch = -62;
constexpr float top_down_field_of_view = 45;

float ease_toward(float from, float to, float seconds, Time frame) {
    return to + (from - to) * std::exp(-static_cast<float>(to_seconds(frame)) / seconds);
}

Viewpoint looking(CameraMode mode, Look look, float field_of_view) {
    Viewpoint view{mode};
    view.forward = direction(look.yaw, look.pitch);
    view.right = direction(look.yaw - 90);
    view.up = cross(view.right, view.forward);
    const SinCos half = sin_cos(field_of_view / 2);
    view.spread = half.sin / half.cos;
    return view;
}

Viewpoint overview(const Level& level, float field_of_view) {
    Viewpoint view = looking(CameraMode::third_person, {30, -40}, field_of_view);
    const Bounds box = level.bounds();
    const float distance = std::min(length(box.max - box.min) * 0.6F, 150.0F);
    view.eye = Position{} + (box.min + box.max) / 2 - view.forward * distance;
    return view;
}

/// How far a ball gets from the middle of the head, which is always clear of the level.
float free_distance(const Scene& scene, Position from, Vec3 motion, float radius) {
    float reach = length(motion);
    // Platforms are drawn between two ticks, so the ball must clear them at both.
    for (const Tick tick : {scene.time.floor(), scene.time.floor() + 1}) {
        if (const auto hit =
                scene.world->sweep({radius, 2 * radius}, from - Vec3{0, radius, 0}, motion, tick)) {
            reach = std::min(reach, hit->distance);
        }
    }
    return reach;
}

} // namespace

CameraMode camera_for(const CharacterProfile& profile) {
    if (profile.walk.model == WalkModel::tank) {
        return CameraMode::top_down;
    }
    return profile.facing.mode == FacingMode::movement ? CameraMode::third_person
                                                       : CameraMode::first_person;
}

CameraMode next_camera(CameraMode mode) {
    return static_cast<CameraMode>((static_cast<int>(mode) + 1) % 3);
}

const char* camera_name(CameraMode mode) {
    constexpr std::array names{"first-person", "third-person", "top-down"};
    return names[static_cast<std::size_t>(mode)];
}

float move_turn(CameraMode mode, const CharacterProfile& profile, float view_yaw) {
    const float screen_yaw = mode == CameraMode::top_down ? 0 : view_yaw;
    if (profile.walk.model == WalkModel::tank) {
        return std::round(screen_yaw / 45) * 45; // It has only eight directions, in world axes.
    }
    return screen_yaw - view_yaw;
}

std::optional<PicturePoint> Viewpoint::project(Position point, float aspect) const {
    const Vec3 offset = point - eye;
    const float depth = dot(offset, forward);
    if (depth <= 0.01F) {
        return std::nullopt;
    }
    return PicturePoint{dot(offset, right) / (depth * spread * aspect),
                        dot(offset, up) / (depth * spread)};
}

Viewpoint Camera::follow(const Scene& scene, CameraMode mode, Look look, float field_of_view,
                         Time frame) {
    if (!scene.own) {
        return overview(scene.world->level(), field_of_view);
    }
    const Figure& own = *scene.own;
    const float size = scene.profile.body.height;
    const Position eye = eased_eye(own, scene.profile, frame);
    if (mode == CameraMode::top_down) {
        Viewpoint view = looking(mode, {0, top_down_pitch}, top_down_field_of_view);
        view.eye = own.state.position - view.forward * (top_down_distance * size);
        return view;
    }
    Viewpoint view = looking(mode, look, field_of_view);
    const Vec3 boom = (view.up * boom_lift - view.forward * boom_length) * size;
    view.eye = mode == CameraMode::first_person ? eye : on_boom(scene, own, eye + boom, frame);
    return view;
}

Position Camera::eased_eye(const Figure& own, const CharacterProfile& profile, Time frame) {
    const float height = (Character::eye(own.state, profile) - own.state.position).y;
    const float eased = ease_toward(eye_height_.value_or(height), height, crouch_seconds, frame);
    eye_height_ = eased;
    return own.state.position + Vec3{0, eased, 0};
}

Position Camera::on_boom(const Scene& scene, const Figure& own, Position wanted, Time frame) {
    const Position head = own.state.position + Vec3{0, own.shape.height - own.shape.radius, 0};
    const Vec3 boom = wanted - head;
    const float free = free_distance(scene, head, boom, own.shape.radius / 2) / length(boom);
    // It comes in at once, or it would be inside the wall, and goes back out gently.
    boom_share_ = std::min(free, ease_toward(boom_share_, free, boom_return_seconds, frame));
    return head + boom * boom_share_;
}

} // namespace surefoot::window
