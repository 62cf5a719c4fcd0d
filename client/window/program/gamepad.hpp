#pragma once

#include "window.hpp"

#include <filesystem>

namespace surefoot::window {

/// Adds to GLFW's own table, which lacks newer pads, from `gamecontrollerdb.txt` in a folder and
/// from SDL's two variables. A source that cannot be used is reported, and does no harm.
void load_gamepad_mappings(const std::filesystem::path& folder,
                           const std::function<void(const std::string&)>& report);

/// Notices pads that have no mapping, which GLFW would ignore in silence.
class UnknownPads {
public:
    /// The name and the id of each that was not there at the last call.
    std::vector<std::string> newly_connected();

private:
    std::array<bool, 16> known_{};
};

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
