#pragma once

#include "model/effects.hpp"
#include "window.hpp"

namespace surefoot::window {

/// Draws scenes, and changes nothing but the picture. It needs a current OpenGL context.
class Renderer {
public:
    Renderer();
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    /// A scene without a world is only the sky.
    void draw(const Scene& scene, const Effects& effects, const Viewpoint& view, Extent size);

private:
    class Passes;
    std::unique_ptr<Passes> passes_;
};

} // namespace surefoot::window
