#pragma once

#include "model/camera.hpp"
#include "model/figures.hpp"
#include "model/frame.hpp"

#include <surefoot/program.hpp>

namespace surefoot::window {

/// What a picture depends on besides its frame.
struct PictureOptions {
    Time elapsed{};
    /// Vertical, in degrees.
    float field_of_view = 70;
    float aspect = 16.0F / 9;
    std::optional<Figure> ghost{};
};

/// Turns frames into pictures: it places the camera, lets the game draw, and adds the bodies.
class Composer {
public:
    /// With no `camera`, the game's rig chooses.
    Composer(const ProgramInfo& program, PresenterCore& presenter,
             std::optional<CameraMode> camera);

    /// The frame is a copy, as the game may change its figures.
    DrawList compose(DirectedFrame frame, const PictureOptions& options);

    /// The player may change it at any time.
    CameraMode camera_mode;

private:
    void follow(const RawPlayer& own, RawFrame& frame, float field_of_view, DrawList& list);

    const ProgramInfo& program_;
    PresenterCore& presenter_;
    FigureReader figures_;
    Camera camera_;
    bool rig_chooses_;
    std::optional<CameraMode> rig_mode_;
};

} // namespace surefoot::window
