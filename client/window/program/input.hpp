#pragma once

#include "gamepad.hpp"

namespace surefoot::window {

/// Decides whose each event is, the game's or the panels', and when the cursor is captured.
class Input {
public:
    Input(Window& window, ControlSettings& settings) : window_(window), settings_(settings) {}

    /// Hands out one frame's events. A click on a panel does not capture the cursor.
    void dispatch(std::vector<WindowEvent> events, bool over_panel, Time frame);
    void capture();
    void release();
    /// While there is nothing to steer, the cursor stays free.
    void allow_capture(bool allowed);

    /// Whether a control went down this frame, captured or not.
    [[nodiscard]] bool pressed(Control control) const;
    [[nodiscard]] bool pressed(Intent intent) const;

    Controls controls;
    /// While set, the next control that is pressed is bound to this and does nothing else.
    std::optional<Intent> rebinding;

private:
    void change(ControlChanged event, bool over_panel);

    Window& window_;
    ControlSettings& settings_;
    Gamepad gamepad_;
    std::vector<Control> pressed_;
    bool capture_allowed_ = false;
};

} // namespace surefoot::window
