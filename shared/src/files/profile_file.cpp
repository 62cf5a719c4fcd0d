#include "files/toml_file.hpp"
#include "files/words.hpp"
#include "game/schema.hpp"

#include <algorithm>

namespace surefoot::detail {
namespace {

double value_for(const Key& key, const TomlFile& file, const TomlEntry& entry) {
    switch (key.type) {
    case KeyType::boolean: return file.boolean(entry) ? 1 : 0;
    case KeyType::choice: return static_cast<double>(file.choice(entry, key.choices));
    case KeyType::integer:
        return static_cast<double>(
            file.integer(entry, static_cast<int>(key.min), static_cast<int>(key.max)));
    default: return file.number(entry, key.min, key.max);
    }
}

void apply_entries(const ProfileInfo& info, void* profile, const TomlFile& file) {
    std::vector<std::string> names;
    names.reserve(info.keys.size());
    for (const Key& key : info.keys) {
        names.push_back(lower_case(key.name));
    }
    for (const TomlEntry& entry : file.entries()) {
        const auto name = std::find(names.begin(), names.end(), entry.key);
        if (name == names.end()) {
            throw file.unknown_key(entry, names);
        }
        const Key& key = info.keys[name - names.begin()];
        write_key(key, profile, value_for(key, file, entry));
    }
}

} // namespace

void read_profile(const ProfileInfo& info, void* profile, const std::string& path) {
    apply_entries(info, profile, TomlFile(path));
    try {
        prepare_profile(info, profile);
    } catch (const BadInput& contradiction) {
        throw BadInput(path + ": " + contradiction.what());
    }
}

void set_profile_keys(const ProfileInfo& info, void* profile,
                      const std::vector<std::string>& assignments) {
    apply_entries(info, profile, TomlFile::from_assignments(assignments, "profile override"));
}

} // namespace surefoot::detail
