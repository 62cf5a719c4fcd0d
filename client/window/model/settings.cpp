#include "model/settings.hpp"

#include <algorithm>

namespace surefoot::window {

ControlSettings default_controls() {
    ControlSettings controls;
    for (const auto& [name, intent] : {std::pair{"v", switch_camera},
                                       {"pad-y", switch_camera},
                                       {"tab", toggle_network_panel},
                                       {"f1", toggle_settings_panel}}) {
        add_binding(controls, {find_control(name).value(), intent});
    }
    return controls;
}

std::vector<SettingField> fields_of(Settings& settings) {
    ControlSettings& c = settings.controls;
    const auto number = [](const char* section, const char* key, const char* label, float& value,
                           float min, float max, const char* format) {
        return SettingField{section, key, label, nullptr, &value, min, max, format};
    };
    return {
        number("mouse", "sensitivity_x", "Sensitivity X", c.mouse_x.sensitivity, 0.00001F, 0.1F,
               "%.5f rad/count"),
        number("mouse", "sensitivity_y", "Sensitivity Y", c.mouse_y.sensitivity, 0.00001F, 0.1F,
               "%.5f rad/count"),
        {"mouse", "invert_x", "Invert X", &c.mouse_x.inverted},
        {"mouse", "invert_y", "Invert Y", &c.mouse_y.inverted},
        number("stick", "sensitivity_x", "Sensitivity X", c.stick_x.sensitivity, 10, 1000,
               "%.0f°/s"),
        number("stick", "sensitivity_y", "Sensitivity Y", c.stick_y.sensitivity, 10, 1000,
               "%.0f°/s"),
        number("stick", "dead_zone", "Dead zone", c.dead_zone, 0, 0.9F, "%.2f"),
        {"stick", "invert_x", "Invert X", &c.stick_x.inverted},
        {"stick", "invert_y", "Invert Y", &c.stick_y.inverted},
        number("view", "field_of_view", "Field of view", settings.field_of_view, 30, 130, "%.0f°"),
        number("view", "min_pitch", "Lowest pitch", c.min_pitch, -90, 0, "%.0f°"),
        number("view", "max_pitch", "Highest pitch", c.max_pitch, 0, 90, "%.0f°"),
        number("view", "max_frame_rate", "Frame rate limit", settings.max_frame_rate, 10, 1000,
               "%.0f /s"),
        {"view", "antialiasing", "Antialiasing (at the next start)", &settings.antialiasing},
    };
}

std::vector<Control> controls_for(const ControlSettings& settings, Intent intent) {
    std::vector<Control> controls;
    for (const Binding& binding : settings.bindings) {
        if (binding.intent == intent) {
            controls.push_back(binding.control);
        }
    }
    return controls;
}

void add_binding(ControlSettings& settings, Binding binding) {
    std::vector<Binding>& list = settings.bindings;
    std::erase(list, binding);
    // In order of intent, so that equal settings compare equal however they were reached.
    const auto later = std::find_if(list.begin(), list.end(),
                                    [&](Binding old) { return old.intent > binding.intent; });
    list.insert(later, binding);
}

void rebind(ControlSettings& settings, Binding binding) {
    std::erase_if(settings.bindings, [&](Binding old) { return old.control == binding.control; });
    add_binding(settings, binding);
}

} // namespace surefoot::window
