#include "gamepad.hpp"

#include <GLFW/glfw3.h>

#include <utility>

namespace surefoot::window {
namespace {

constexpr int button_count = GLFW_GAMEPAD_BUTTON_LAST + 1;

std::optional<GLFWgamepadstate> first_gamepad() {
    GLFWgamepadstate state{};
    for (int joystick = 0; joystick <= GLFW_JOYSTICK_LAST; ++joystick) {
        if (glfwGetGamepadState(joystick, &state) == GLFW_TRUE) {
            return state;
        }
    }
    return std::nullopt;
}

bool is_down(const GLFWgamepadstate& state, int index, bool was_down) {
    if (index < button_count) {
        return state.buttons[index] == GLFW_PRESS;
    }
    // A trigger runs from -1 to 1. Two thresholds keep a shaky finger from pressing it twice.
    const float pull = state.axes[GLFW_GAMEPAD_AXIS_LEFT_TRIGGER + index - button_count];
    return pull > (was_down ? -0.2F : 0.1F);
}

} // namespace

void Gamepad::poll(bool focused, std::vector<WindowEvent>& events) {
    const std::optional<GLFWgamepadstate> state = focused ? first_gamepad() : std::nullopt;
    for (int index = 0; index < static_cast<int>(down_.size()); ++index) {
        const bool down = state && is_down(*state, index, down_[index]);
        if (down != std::exchange(down_[index], down)) {
            events.emplace_back(ControlChanged{pad_control(index), down});
        }
    }
    const GLFWgamepadstate pad = state.value_or(GLFWgamepadstate{});
    move_ = {pad.axes[GLFW_GAMEPAD_AXIS_LEFT_X], -pad.axes[GLFW_GAMEPAD_AXIS_LEFT_Y]};
    look_ = {pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_X], -pad.axes[GLFW_GAMEPAD_AXIS_RIGHT_Y]};
}

} // namespace surefoot::window
