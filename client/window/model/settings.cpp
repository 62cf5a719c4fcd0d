#include "model/settings.hpp"

#include <algorithm>

namespace surefoot::window {
namespace {

std::string label_of(std::string name) {
    std::replace_if(
        name.begin(), name.end(), [](char one) { return one == '_' || one == '-'; }, ' ');
    return capitalized(std::move(name));
}

NamedIntent named(Intent intent, const std::string& key, std::string label,
                  const std::vector<std::string>& controls) {
    NamedIntent made{intent, key, std::move(label), {}};
    for (const std::string& name : controls) {
        const std::optional<Control> control = find_control(name);
        if (!control) {
            throw BadInput(std::string("the button '")
                               .append(key)
                               .append("' has the control '")
                               .append(name)
                               .append("', which is no key or button"));
        }
        made.defaults.push_back(*control);
    }
    return made;
}

} // namespace

std::string capitalized(std::string text) {
    if (const std::size_t first = text.find_first_of("abcdefghijklmnopqrstuvwxyz"); first == 0) {
        text[first] = static_cast<char>(text[first] - 'a' + 'A');
    }
    return text;
}

std::vector<NamedIntent> intents_of(const ProgramInfo& program) {
    std::vector intents{named(Intent::forward, "forward", "Forward", {"w", "up"}),
                        named(Intent::back, "back", "Back", {"s", "down"}),
                        named(Intent::left, "left", "Left", {"a", "left"}),
                        named(Intent::right, "right", "Right", {"d", "right"}),
                        named(switch_camera, "camera", "Camera", {"v", "pad-y"}),
                        named(toggle_network_panel, "network_panel", "Network", {"tab"}),
                        named(toggle_settings_panel, "settings_panel", "Settings", {"f1"})};
    for (const NamedButton& button : program.buttons) {
        NamedIntent added =
            named(button_intent(button.bit), button.name, label_of(button.name), button.controls);
        for (NamedIntent& older : intents) {
            if (older.key == added.key) {
                throw BadInput("the button '" + added.key +
                               "' needs another name: the window binds that one itself");
            }
            for (const Control control : added.defaults) {
                std::erase(older.defaults, control);
            }
            if (older.intent == added.intent) { // a second name for one bit replaces the first
                added.defaults.insert(added.defaults.end(), older.defaults.begin(),
                                      older.defaults.end());
            }
        }
        std::erase_if(intents, [&](const NamedIntent& one) { return one.intent == added.intent; });
        intents.push_back(std::move(added));
    }
    std::sort(intents.begin(), intents.end(),
              [](const NamedIntent& a, const NamedIntent& b) { return a.intent < b.intent; });
    return intents;
}

Settings default_settings(const std::vector<NamedIntent>& intents) {
    Settings settings;
    settings.controls.bindings.clear();
    for (const NamedIntent& one : intents) {
        for (const Control control : one.defaults) {
            add_binding(settings.controls, {control, one.intent});
        }
    }
    return settings;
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
        {"view", "turn_with_platforms", "Turn with platforms", &settings.turn_with_platforms},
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
