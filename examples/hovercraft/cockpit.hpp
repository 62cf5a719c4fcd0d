#pragma once

// The hovercraft in the window.

#include "hovercraft.hpp"

#include <surefoot/presenter.hpp>

struct Cockpit : surefoot::Presenter<Hovercraft> {
    /// The keys are a throttle and a rudder, and the camera stays behind and above the craft.
    void rig(const State&, const Profile&, surefoot::CameraRig& camera) override {
        camera.move_axes = surefoot::MoveAxes::body;
        camera.spawn_pitch = -18;
    }

    void draw(const surefoot::Frame<Hovercraft>& frame, surefoot::Canvas& canvas) override {
        using namespace surefoot;
        for (const auto& [id, own, craft, figure] : frame.players) {
            const Pose pose{craft.position, rotation_about({0, 1, 0}, craft.heading)};
            const auto part = [&pose, &canvas](Vec3 at, Vec3 size, Colour colour) {
                canvas.box({pose.to_world(at), pose.rotation}, size, colour);
            };
            figure.custom = true;
            part({0, 0.12F, 0}, {1.4F, 0.24F, 1.9F}, palette::ink);
            part({0, 0.39F, 0}, {1.1F, 0.3F, 1.6F}, figure.colour);
            part({0, 0.85F, 0.6F}, {0.08F, 0.7F, 0.5F}, palette::white);
            canvas.sphere(pose.to_world({0, 0.55F, -0.2F}), 0.35F, palette::cyan);
            if (own) {
                const float waiting = static_cast<float>(craft.recharge) * frame.profile.dt;
                canvas.readout(fixed_text(length(horizontal(craft.velocity)), 1), "m/s");
                canvas.gauge("Boost", 1 - waiting / frame.profile.recharge_time.seconds);
            }
        }
    }
};
