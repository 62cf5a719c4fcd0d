#include "files/toml_file.hpp"
#include "files/words.hpp"
#include "game/schema.hpp"

#include <algorithm>

namespace surefoot {
namespace {

using detail::lower_case;
using detail::TomlEntry;
using detail::TomlFile;

double value_for(const KeyInfo& key, const TomlFile& file, const TomlEntry& entry) {
    switch (key.type) {
    case KeyType::boolean: return file.boolean(entry) ? 1 : 0;
    case KeyType::choice: return static_cast<double>(file.choice(entry, key.choices));
    case KeyType::integer:
        return static_cast<double>(
            file.integer(entry, std::llround(key.min), std::llround(key.max)));
    default: return file.number(entry, key.min, key.max);
    }
}

void apply_entries(const ProfileInfo& info, void* profile, const TomlFile& file) {
    std::vector<std::string> names;
    names.reserve(info.keys.size());
    for (const KeyInfo& key : info.keys) {
        names.push_back(lower_case(key.name));
    }
    for (const TomlEntry& entry : file.entries()) {
        const auto name = std::find(names.begin(), names.end(), entry.key);
        if (name == names.end()) {
            throw file.unknown_key(entry, names);
        }
        const KeyInfo& key = info.keys[name - names.begin()];
        key.write(profile, value_for(key, file, entry));
    }
}

} // namespace

void ProfileInfo::load(void* profile, const std::string& path) const {
    apply_entries(*this, profile, TomlFile(path));
    try {
        prepare(profile);
    } catch (const BadInput& contradiction) {
        throw BadInput(path + ": " + contradiction.what());
    }
}

void ProfileInfo::set_keys(void* profile, const std::vector<std::string>& assignments) const {
    apply_entries(*this, profile, TomlFile::from_assignments(assignments, "profile override"));
    prepare(profile);
}

} // namespace surefoot
