#pragma once

#include "model/settings.hpp"

namespace surefoot::window {

struct LoadedSettings {
    Settings settings;
    /// A line for each key or control that this version does not know.
    std::vector<std::string> warnings;
};

/// `NAME/client.toml` in the user's config folder.
std::string default_settings_path(const std::string& name);

/// A TOML file that both the player and the window edit.
class SettingsFile {
public:
    SettingsFile(std::string path, std::vector<NamedIntent> intents)
        : path_(std::move(path)), intents_(std::move(intents)) {}

    [[nodiscard]] const std::string& path() const { return path_; }
    [[nodiscard]] const std::vector<NamedIntent>& intents() const { return intents_; }
    /// The defaults if there is no file. Throws `BadInput` if it is broken or from a newer version.
    [[nodiscard]] LoadedSettings load() const;
    /// Writes what differs between the two, atomically, and leaves every other line as it is. If
    /// the file's layout defeats that, it is rewritten and the old one is kept as `.bak`. Throws
    /// `Error`, and changes nothing, if the file has become broken.
    void save(const Settings& before, const Settings& after) const;

private:
    [[nodiscard]] std::string text() const;

    std::string path_;
    std::vector<NamedIntent> intents_;
};

} // namespace surefoot::window
