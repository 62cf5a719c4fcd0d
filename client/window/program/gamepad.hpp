#pragma once

#include "window.hpp"

namespace surefoot::window {

/// Polls the first connected gamepad, and reports its buttons as events like any key's.
class Gamepad {
public:
    /// GLFW reads a gamepad whichever window has the focus, so without it the pad counts as idle.
    void poll(bool focused, std::vector<WindowEvent>& events);

    [[nodiscard]] Stick move() const { return move_; }
    [[nodiscard]] Stick look() const { return look_; }

private:
    std::array<bool, 17> down_{};
    Stick move_;
    Stick look_;
};

} // namespace surefoot::window
