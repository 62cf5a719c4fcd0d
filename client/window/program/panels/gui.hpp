#pragma once

#include "window.hpp"

namespace surefoot::window {

/// Dear ImGui on a window, with our fonts and style. Panels are drawn between `begin` and `end`.
class Gui {
public:
    explicit Gui(Window& window);
    ~Gui();
    Gui(const Gui&) = delete;
    Gui& operator=(const Gui&) = delete;

    /// The panels ignore the mouse while the game has it, or while a click may be a new binding.
    void begin(bool cursor_captured, bool rebinding);
    void end();

    /// Of regular text, in pixels. ImGui's own fonts stop knowing theirs in its version 1.92.
    [[nodiscard]] static float text_height();
    [[nodiscard]] static bool has_mouse();
    [[nodiscard]] static bool is_typing();
    /// Whether a slider is being dragged or typed in.
    [[nodiscard]] static bool is_editing();

private:
    float text_height_;
};

} // namespace surefoot::window
