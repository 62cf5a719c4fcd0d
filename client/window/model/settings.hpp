#pragma once

#include <surefoot/controls.hpp>

namespace surefoot::window {

inline constexpr Intent switch_camera = program_intent(0);
inline constexpr Intent toggle_network_panel = program_intent(1);
inline constexpr Intent toggle_settings_panel = program_intent(2);

struct NamedIntent {
    Intent intent;
    /// Its key in the settings file.
    const char* key;
    const char* label;
};

/// Everything that the player can bind.
inline constexpr std::array<NamedIntent, 12> bindable_intents{{
    {Intent::forward, "forward", "Forward"},
    {Intent::back, "back", "Back"},
    {Intent::left, "left", "Left"},
    {Intent::right, "right", "Right"},
    {Intent::jump, "jump", "Jump"},
    {Intent::dash, "dash", "Dash"},
    {Intent::slam, "slam", "Slam"},
    {Intent::crouch, "crouch", "Crouch"},
    {Intent::fire, "fire", "Fire"},
    {switch_camera, "camera", "Camera"},
    {toggle_network_panel, "network_panel", "Network"},
    {toggle_settings_panel, "settings_panel", "Settings"},
}};

/// The library's defaults, with the window's own keys.
ControlSettings default_controls();

/// What the settings file holds.
struct Settings {
    ControlSettings controls = default_controls();
    /// Vertical, in degrees.
    float field_of_view = 70;
    float max_frame_rate = 360;
    bool antialiasing = true;

    bool operator==(const Settings&) const = default;
};

/// One number or switch of a `Settings`, so that the file and the panel share names and ranges.
struct SettingField {
    const char* section;
    const char* key;
    const char* label;
    bool* flag = nullptr;
    float* number = nullptr;
    float min = 0;
    float max = 0;
    /// How the panel prints the number.
    const char* format = nullptr;
};

std::vector<SettingField> fields_of(Settings& settings);

std::vector<Control> controls_for(const ControlSettings& settings, Intent intent);
/// Gives an intent one more control, which may have other intents too.
void add_binding(ControlSettings& settings, Binding binding);
/// Gives a control to an intent, taking it from any other.
void rebind(ControlSettings& settings, Binding binding);

} // namespace surefoot::window
