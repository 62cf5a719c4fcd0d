#pragma once

#include "renderer/gl_objects.hpp"

namespace surefoot::window {

/// A capsule of any size, with a visor in front and a stripe down the back.
class FigureModel {
public:
    FigureModel();

    /// Draws with the figures' program. One that the camera is almost inside fades away.
    void draw(const Program& program, const Figure& figure, Colour colour, Position eye) const;

private:
    Mesh mesh_{3, 1};
};

} // namespace surefoot::window
