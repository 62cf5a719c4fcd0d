#pragma once

#include "command_line.hpp"
#include "files/toml_file.hpp"

#include <surefoot/game.hpp>

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace surefoot::server_program {

/// Flags that are also the keys of the file that `--config` names. Each target must outlive this.
class ConfigurableFlags {
public:
    using KeyReader = std::function<void(const detail::TomlFile&, const detail::TomlEntry&)>;

    explicit ConfigurableFlags(cli::Command flags);
    ConfigurableFlags(const ConfigurableFlags&) = delete;
    ConfigurableFlags& operator=(const ConfigurableFlags&) = delete;

    // Each of these declares a flag and its key.
    void toggle(const std::string& flag, bool& target, const std::string& help);
    void text(const std::string& flag, std::string& target, const std::string& help);
    void path(const std::string& flag, std::string& target, const std::string& help);
    void whole(const std::string& flag, int& target, int min, int max, const std::string& help);
    void number(const std::string& flag, double initial, double min, double max,
                const std::string& help, const std::function<void(double)>& store);
    void seconds(const std::string& flag, Time& target, double min, double max,
                 const std::string& help);
    void milliseconds(const std::string& flag, Time& target, double max, const std::string& help);

    // Each of these gives a key to a flag that is declared elsewhere.
    void key(const std::string& flag, KeyReader read);
    void built_in_or_path(const std::string& flag, std::string& target);
    /// The key holds a list, and the flag its values with commas between them.
    void list(const std::string& flag, std::string& target);
    /// Gives a key to every flag that `add_flags` declares.
    void each_of(const std::function<void(cli::Flags)>& add_flags);

    /// Sets the targets from the parsed flags, over the file. Returns the file's assignments to
    /// keys of the profile. Throws `BadInput`.
    std::vector<std::string> read(const ProfileInfo& profile);

private:
    struct Key {
        std::string flag;
        KeyReader read;
    };

    std::vector<std::string> read_file(const ProfileInfo& profile);

    cli::Command flags_;
    std::string config_;
    /// By the name of the key.
    std::map<std::string, Key> keys_;
    /// Flags are numbers and words; these turn them into the targets' own types.
    std::vector<std::function<void()>> conversions_;
};

} // namespace surefoot::server_program
