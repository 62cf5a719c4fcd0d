#include "input.hpp"

#include "model/settings.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>

namespace surefoot::window {
namespace {

constexpr Control escape = key_control(GLFW_KEY_ESCAPE);
constexpr Control click = mouse_control(GLFW_MOUSE_BUTTON_LEFT);
constexpr Control pad_start = pad_control(GLFW_GAMEPAD_BUTTON_START);

} // namespace

void Input::dispatch(std::vector<WindowEvent> events, bool over_panel, Time frame) {
    gamepad_.poll(window_.focused(), events);
    controls.settings = settings_;
    pressed_.clear();
    // Motion that was queued before the cursor was captured is the desktop's, not the game's.
    bool motion_counts = controls.captured();
    for (const WindowEvent& event : events) {
        if (const auto* changed = std::get_if<ControlChanged>(&event)) {
            change(*changed, over_panel);
        } else if (std::holds_alternative<FocusLost>(event)) {
            release();
        } else if (motion_counts) {
            controls.move_mouse(std::get<MouseMoved>(event).x, std::get<MouseMoved>(event).y);
        }
        motion_counts = motion_counts && controls.captured();
    }
    controls.set_sticks(gamepad_.move(), gamepad_.look());
    controls.advance(frame);
}

void Input::change(ControlChanged event, bool over_panel) {
    const Control control = event.control;
    if (!event.down) {
        controls.set_control(control, false);
    } else if (rebinding) {
        if (control != escape && control != pad_start) {
            rebind(settings_, {control, *rebinding});
        }
        rebinding.reset();
    } else if (controls.captured() && (control == escape || control == pad_start)) {
        release();
    } else if (capture_allowed_ && !controls.captured() &&
               ((control == click && !over_panel) || control == pad_start)) {
        capture();
    } else {
        controls.set_control(control, true);
        pressed_.push_back(control);
    }
}

void Input::capture() {
    if (capture_allowed_ && !controls.captured()) {
        rebinding.reset();
        controls.capture();
        window_.capture_cursor(true);
    }
}

void Input::release() {
    if (controls.captured()) {
        controls.release();
        window_.capture_cursor(false);
    }
}

void Input::allow_capture(bool allowed) {
    capture_allowed_ = allowed;
    if (!allowed) {
        release();
    }
}

bool Input::pressed(Control control) const {
    return std::find(pressed_.begin(), pressed_.end(), control) != pressed_.end();
}

bool Input::pressed(Intent intent) const {
    const std::vector<Control> bound = controls_for(settings_, intent);
    return std::any_of(bound.begin(), bound.end(), [this](Control one) { return pressed(one); });
}

} // namespace surefoot::window
