#pragma once

#include <surefoot/controls.hpp>
#include <surefoot/program.hpp>

namespace surefoot::window {

inline constexpr Intent switch_camera = program_intent(0);
inline constexpr Intent toggle_network_panel = program_intent(1);
inline constexpr Intent toggle_settings_panel = program_intent(2);

/// The text with its first letter in upper case.
std::string capitalized(std::string text);

/// Something that the player can bind.
struct NamedIntent {
    Intent intent;
    /// Its key in the settings file.
    std::string key;
    std::string label;
    std::vector<Control> defaults;
};

/// The four moves, a game's buttons and the window's own keys. Throws `BadInput` if a button has
/// the name of one of the others, or a control that does not exist.
std::vector<NamedIntent> intents_of(const ProgramInfo& program);

/// What the settings file holds.
struct Settings {
    ControlSettings controls;
    /// Vertical, in degrees.
    float field_of_view = 70;
    float max_frame_rate = 360;
    bool antialiasing = true;
    bool turn_with_platforms = true;

    bool operator==(const Settings&) const = default;
};

Settings default_settings(const std::vector<NamedIntent>& intents);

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
