#pragma once

#include "model/draw_list.hpp"
#include "window.hpp"

namespace surefoot::window {

/// Draws what a list has in the level, and changes nothing but the picture. It needs a current
/// OpenGL context.
class Renderer {
public:
    Renderer();
    ~Renderer();
    Renderer(const Renderer&) = delete;
    Renderer& operator=(const Renderer&) = delete;

    void draw(const DrawList& list, Extent size);

private:
    class Passes;
    std::unique_ptr<Passes> passes_;
};

} // namespace surefoot::window
