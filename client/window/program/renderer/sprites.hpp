#pragma once

#include "model/effects.hpp"
#include "palette.hpp"

namespace surefoot::window {

struct SpriteVertex {
    /// From the eye.
    Vec3 position;
    /// The corner's x and y, from -1 to 1, and the shape.
    Vec3 corner_and_shape;
    Colour colour;
};

/// The flat, see-through parts of a frame: shadows, facing arrows, jump pads and effects.
std::vector<SpriteVertex> sprites_of(const Scene& scene, const Effects& effects,
                                     const Viewpoint& view);

} // namespace surefoot::window
