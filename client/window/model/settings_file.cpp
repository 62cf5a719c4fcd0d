#include "model/settings_file.hpp"

#include "files/text_file.hpp"
#include "files/toml_file.hpp"
#include "model/replace_file.hpp"

#include <algorithm>
#include <charconv>
#include <filesystem>
#include <sstream>

namespace surefoot::window {
namespace {

using detail::TomlEntry;
using detail::TomlFile;

constexpr int format_version = 1;

/// One line of the file.
struct Assignment {
    std::string section;
    std::string key;
    std::string value;

    bool operator==(const Assignment&) const = default;
    [[nodiscard]] std::string dotted() const { return section + "." + key; }
    [[nodiscard]] std::string line() const { return key + " = " + value; }
};

std::string number_text(float number) {
    std::array<char, 64> text{};
    return {text.data(),
            std::to_chars(text.data(), text.data() + text.size(), number, std::chars_format::fixed)
                .ptr};
}

/// A limit as it is written, so that a file that names the limit itself is within it.
double as_written(float limit) {
    const std::string text = number_text(limit);
    double number = 0;
    std::from_chars(text.data(), text.data() + text.size(), number);
    return number;
}

std::string list_text(const std::vector<Control>& controls) {
    std::string text = "[";
    for (const Control control : controls) {
        text.append(text.size() > 1 ? ", \"" : "\"").append(control_name(control)).append("\"");
    }
    return text + "]";
}

std::vector<Assignment> assignments_of(Settings settings) {
    std::vector<Assignment> all;
    for (const SettingField& field : fields_of(settings)) {
        all.push_back({field.section, field.key,
                       field.flag == nullptr ? number_text(*field.number)
                                             : std::string(*field.flag ? "true" : "false")});
    }
    for (const NamedIntent& named : bindable_intents) {
        all.push_back(
            {"bindings", named.key, list_text(controls_for(settings.controls, named.intent))});
    }
    return all;
}

void read_binding(const TomlFile& file, const TomlEntry& entry, Intent intent,
                  LoadedSettings& loaded) {
    ControlSettings& controls = loaded.settings.controls;
    std::erase_if(controls.bindings, [intent](Binding old) { return old.intent == intent; });
    for (const std::string& name : file.texts(entry)) {
        if (const std::optional<Control> control = find_control(name)) {
            add_binding(controls, {*control, intent});
        } else {
            loaded.warnings.emplace_back(
                file.error(entry, "names '" + name + "', which is no key or button").what());
        }
    }
}

bool read_entry(const TomlFile& file, const TomlEntry& entry, LoadedSettings& loaded) {
    for (const SettingField& field : fields_of(loaded.settings)) {
        if (entry.key != std::string(field.section) + "." + field.key) {
            continue;
        }
        if (field.flag != nullptr) {
            *field.flag = file.boolean(entry);
        } else {
            *field.number = static_cast<float>(
                file.number(entry, as_written(field.min), as_written(field.max)));
        }
        return true;
    }
    for (const NamedIntent& named : bindable_intents) {
        if (entry.key == std::string("bindings.") + named.key) {
            read_binding(file, entry, named.intent, loaded);
            return true;
        }
    }
    return entry.key == "version";
}

LoadedSettings read_settings(const TomlFile& file) {
    for (const TomlEntry& entry : file.entries()) {
        if (entry.key == "version" && file.integer(entry, 1, INT32_MAX) > format_version) {
            throw file.error(entry, "is newer than this client's, which is " +
                                        std::to_string(format_version));
        }
    }
    std::vector<std::string> known;
    for (const Assignment& assignment : assignments_of({})) {
        known.push_back(assignment.dotted());
    }
    LoadedSettings loaded;
    for (const TomlEntry& entry : file.entries()) {
        if (!read_entry(file, entry, loaded)) {
            loaded.warnings.emplace_back(file.unknown_key(entry, known).what());
        }
    }
    return loaded;
}

std::string whole_file(const std::vector<Assignment>& assignments) {
    std::string text = "version = " + std::to_string(format_version) + "\n";
    std::string section;
    for (const Assignment& assignment : assignments) {
        if (assignment.section != section) {
            section = assignment.section;
            text.append("\n[").append(section).append("]\n");
        }
        text.append(assignment.line()).append("\n");
    }
    return text;
}

std::string with_value(const std::string& line, const std::string& value) {
    std::string result = line.substr(0, line.find('=')).append("= ").append(value);
    if (const std::size_t comment = line.find('#'); comment != std::string::npos) {
        result.append(" ").append(line, comment);
    }
    return result;
}

/// Changes a key's line, or adds one. It expects the usual layout, so the caller checks the result.
std::string edited(const std::string& text, const Assignment& change) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        lines.push_back(line);
    }
    const TomlFile file(text, "");
    const auto entry =
        std::find_if(file.entries().begin(), file.entries().end(),
                     [&](const TomlEntry& one) { return one.key == change.dotted(); });
    const std::string header = "[" + change.section + "]";
    const auto section = std::find_if(lines.begin(), lines.end(), [&](const std::string& line) {
        return line.starts_with(header);
    });
    if (entry != file.entries().end()) {
        lines.at(entry->line - 1) = with_value(lines.at(entry->line - 1), change.value);
    } else if (section != lines.end()) {
        lines.insert(section + 1, change.line());
    } else {
        lines.insert(lines.end(), {"", header, change.line()});
    }
    std::string joined;
    for (const std::string& line : lines) {
        joined.append(line).append("\n");
    }
    return joined;
}

/// The text with the changes, if editing its lines gives `wanted` and drops no other key.
std::optional<std::string> edited(std::string text, const std::vector<Assignment>& changes,
                                  const std::vector<Assignment>& wanted) {
    try {
        const std::size_t entries = TomlFile(text, "").entries().size();
        for (const Assignment& change : changes) {
            text = edited(text, change);
        }
        const TomlFile result(text, "");
        if (result.entries().size() >= entries &&
            assignments_of(read_settings(result).settings) == wanted) {
            return text;
        }
    } catch (const BadInput&) {
        return std::nullopt;
    }
    return std::nullopt;
}

} // namespace

std::string default_settings_path() {
    const char* config = std::getenv("XDG_CONFIG_HOME");
    const char* home = std::getenv("HOME");
    const std::string folder = config != nullptr && config[0] == '/'
                                   ? config
                                   : std::string(home != nullptr ? home : ".") + "/.config";
    return folder + "/surefoot/client.toml";
}

std::string SettingsFile::text() const {
    std::error_code ignored;
    return std::filesystem::exists(path_, ignored) ? detail::read_text_file(path_, detail::mebibyte)
                                                   : "";
}

LoadedSettings SettingsFile::load() const { return read_settings(TomlFile(text(), path_)); }

void SettingsFile::save(const Settings& before, const Settings& after) const {
    const std::string old_text = text();
    const std::vector<Assignment> from = assignments_of(before);
    const std::vector<Assignment> to = assignments_of(after);
    std::vector<Assignment> wanted =
        assignments_of(read_settings(TomlFile(old_text, path_)).settings);
    std::vector<Assignment> changes;
    for (std::size_t index = 0; index < to.size(); ++index) {
        if (from[index] != to[index]) {
            wanted[index] = changes.emplace_back(to[index]);
        }
    }
    if (old_text.empty()) {
        replace_file(path_, whole_file(wanted));
    } else if (const std::optional<std::string> new_text = edited(old_text, changes, wanted)) {
        replace_file(path_, *new_text);
    } else {
        replace_file(path_ + ".bak", old_text);
        replace_file(path_, whole_file(wanted));
    }
}

} // namespace surefoot::window
