#include "configurable_flags.hpp"

#include "files/utf8_path.hpp"
#include "files/words.hpp"
#include "game_flags.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <set>

namespace surefoot::server_program {
namespace {

using detail::TomlEntry;
using detail::TomlFile;

constexpr std::string_view set_table = "set.";

std::string replaced(std::string text, char from, char to) {
    std::replace(text.begin(), text.end(), from, to);
    return text;
}

std::string key_of(const std::string& flag) {
    return detail::lower_case(replaced(flag.substr(2), '-', '_'));
}

std::string flag_value_of(const detail::TomlScalar& value) {
    return std::visit(
        []<class T>(const T& held) -> std::string {
            if constexpr (std::is_same_v<T, std::string>) {
                return held;
            } else if constexpr (std::is_same_v<T, bool>) {
                return held ? "true" : "false";
            } else {
                std::array<char, 32> text{};
                return {text.data(),
                        std::to_chars(text.data(), text.data() + text.size(), held).ptr};
            }
        },
        value);
}

std::string comma_separated(const TomlEntry& entry) {
    std::string text;
    for (const detail::TomlScalar& value : entry.values) {
        text.append(text.empty() ? "" : ",").append(flag_value_of(value));
    }
    return text;
}

/// From the list `set`, or from one key of the table `set`.
std::vector<std::string> assignments_in(const ProfileInfo& profile, const TomlFile& file,
                                        const TomlEntry& entry) {
    std::vector<std::string> assignments =
        entry.key == "set"
            ? file.texts(entry)
            : std::vector{entry.key.substr(set_table.size()) + "=" + comma_separated(entry)};
    try { // here, where the line is known
        std::vector<std::byte> trial = profile.defaults;
        profile.set_keys(trial.data(), assignments);
    } catch (const BadInput& error) {
        throw file.error(entry, std::string("is a bad ") + error.what());
    }
    return assignments;
}

/// A path in a config file is relative to that file, since a service has no useful folder.
std::string beside(const std::string& config, const std::string& path) {
    return path.empty() ? path
                        : detail::utf8_text(detail::utf8_path(config).parent_path() /
                                            detail::utf8_path(path));
}

} // namespace

ConfigurableFlags::ConfigurableFlags(cli::Command flags) : flags_(flags) {
    flags_.add("--config", config_, "A TOML file with these settings; flags override it");
}

void ConfigurableFlags::key(const std::string& flag, KeyReader read) {
    keys_[key_of(flag)] = {flag, std::move(read)};
}

void ConfigurableFlags::toggle(const std::string& flag, bool& target, const std::string& help) {
    flags_.add(flag, target, help);
    key(flag, [&target](auto& file, auto& entry) { target = file.boolean(entry); });
}

void ConfigurableFlags::text(const std::string& flag, std::string& target,
                             const std::string& help) {
    flags_.add(flag, target, help);
    key(flag, [&target](auto& file, auto& entry) { target = file.text(entry); });
}

void ConfigurableFlags::path(const std::string& flag, std::string& target,
                             const std::string& help) {
    flags_.add(flag, target, help);
    key(flag,
        [&target, this](auto& file, auto& entry) { target = beside(config_, file.text(entry)); });
}

void ConfigurableFlags::built_in_or_path(const std::string& flag, std::string& target) {
    key(flag, [&target, this](auto& file, auto& entry) {
        const std::string name = file.text(entry);
        target = cli::names_a_file(name) ? beside(config_, name) : name;
    });
}

void ConfigurableFlags::whole(const std::string& flag, int& target, int min, int max,
                              const std::string& help) {
    flags_.add(flag, target, min, max, help);
    key(flag, [&target, min, max](auto& file, auto& entry) {
        target = static_cast<int>(file.integer(entry, min, max));
    });
}

void ConfigurableFlags::number(const std::string& flag, double initial, double min, double max,
                               const std::string& help, const std::function<void(double)>& store) {
    const auto value = std::make_shared<double>(initial);
    flags_.add(flag, *value, min, max, help);
    key(flag,
        [value, min, max](auto& file, auto& entry) { *value = file.number(entry, min, max); });
    conversions_.emplace_back([value, store] { store(*value); });
}

void ConfigurableFlags::seconds(const std::string& flag, Time& target, double min, double max,
                                const std::string& help) {
    number(flag, to_seconds(target), min, max, help,
           [&target](double value) { target = from_seconds(value); });
}

void ConfigurableFlags::milliseconds(const std::string& flag, Time& target, double max,
                                     const std::string& help) {
    number(flag, to_seconds(target) * 1000, 0, max, help,
           [&target](double value) { target = from_seconds(value / 1000); });
}

void ConfigurableFlags::list(const std::string& flag, std::string& target) {
    key(flag, [&target](auto&, auto& entry) { target = comma_separated(entry); });
}

void ConfigurableFlags::each_of(const std::function<void(cli::Flags)>& add_flags) {
    const std::size_t before = flags_.names().size();
    add_flags(flags_);
    const std::vector<std::string> names = flags_.names();
    for (const std::string& flag : std::span(names).subspan(before)) {
        key(flag, [this, flag](const TomlFile& file, const TomlEntry& entry) {
            std::vector<std::string> values(entry.values.size());
            std::transform(entry.values.begin(), entry.values.end(), values.begin(), flag_value_of);
            try {
                flags_.set(flag, values);
            } catch (const BadInput& error) {
                throw file.error(entry, std::string("is wrong: ") + error.what());
            }
        });
    }
}

std::vector<std::string> ConfigurableFlags::read(const ProfileInfo& profile) {
    std::vector<std::string> assignments;
    if (!config_.empty()) {
        assignments = read_file(profile);
    }
    for (const auto& convert : conversions_) {
        convert();
    }
    return assignments;
}

std::vector<std::string> ConfigurableFlags::read_file(const ProfileInfo& profile) {
    const TomlFile file(config_);
    std::set<std::string> seen;
    std::vector<std::string> assignments;
    for (const TomlEntry& entry : file.entries()) {
        const auto reader = keys_.find(replaced(entry.key, '-', '_'));
        if (entry.key == "set" || entry.key.starts_with(set_table)) {
            const std::vector<std::string> more = assignments_in(profile, file, entry);
            assignments.insert(assignments.end(), more.begin(), more.end());
        } else if (reader == keys_.end()) {
            std::vector<std::string> known{"set"};
            for (const auto& each : keys_) {
                known.push_back(each.first);
            }
            throw file.unknown_key(entry, known);
        } else if (!seen.insert(reader->first).second) {
            throw file.error(entry, "is set twice");
        } else if (!flags_.given(reader->second.flag)) {
            reader->second.read(file, entry);
        }
    }
    return assignments;
}

} // namespace surefoot::server_program
