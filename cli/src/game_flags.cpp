#include "game_flags.hpp"

#include "character_access.hpp"
#include "files/utf8_path.hpp"
#include "files/words.hpp"
#include "os/process.hpp"
#include "out_of_memory.hpp"

#include <surefoot/error.hpp>
#include <surefoot/level_file.hpp>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <locale>
#include <sstream>

namespace surefoot::cli {
namespace {

Position parse_spawn(const std::string& text) {
    std::istringstream words(text);
    words.imbue(std::locale::classic());
    Position at;
    char first_comma = 0;
    char second_comma = 0;
    char extra = 0;
    if (!(words >> at.x >> first_comma >> at.y >> second_comma >> at.z) || first_comma != ',' ||
        second_comma != ',' || words >> extra) {
        throw BadInput("the spawn '" + text + "' must be three numbers, as in 0,1.5,-3");
    }
    return at;
}

std::string profile_choices(const std::vector<NamedProfile>& profiles) {
    std::string names;
    for (const NamedProfile& named : profiles) {
        names += (names.empty() ? "" : ", ") + named.name;
    }
    return names + " or a .toml file";
}

} // namespace

const ProgramInfo& character_program() {
    static const Program<Character> program("surefoot");
    return program;
}

bool names_a_file(const std::string& name) {
    return name.find_first_of("./\\") != std::string::npos;
}

std::string shipped_file(const ProgramInfo& program, const std::string& name) {
    if (!names_a_file(name)) {
        return name;
    }
    const std::filesystem::path beside = os::executable_path().parent_path();
    for (const std::filesystem::path& path :
         {beside / detail::utf8_path(name), beside.parent_path() / "share" /
                                                detail::utf8_path(program.name) /
                                                detail::utf8_path(name)}) {
        std::error_code unknown;
        if (std::filesystem::exists(path, unknown)) {
            return detail::utf8_text(path);
        }
    }
    return name;
}

LevelFlags::LevelFlags(const ProgramInfo& program) : level(shipped_file(program, program.level)) {}

void LevelFlags::declare(Flags flags) {
    flags.add("--level", level, "arena, course, flat, or an .obj, .gltf, .glb or .sflevel file");
    flags.add("--level-scale", scale, 1e-6, 1e6, "Multiplies the level's lengths");
    flags.add("--spawn", spawn, "x,y,z: replaces the level's spawn points");
    flags.add("--no-level-properties", no_properties, "Ignores the custom properties in its file");
}

std::shared_ptr<const Level> LevelFlags::load() const {
    std::shared_ptr<const Level> loaded = load_quietly();
    for (const std::string& warning : loaded->warnings()) {
        std::cerr << "warning: " << warning << '\n';
    }
    return loaded;
}

std::shared_ptr<const Level> LevelFlags::load_quietly() const {
    LevelOptions options{static_cast<float>(scale)};
    options.properties = !no_properties;
    if (!spawn.empty()) {
        options.spawn = parse_spawn(spawn);
    }
    return while_doing("loading the level " + level, [&] { return open_level(level, options); });
}

ProfileFlags::ProfileFlags(const ProgramInfo& program)
    : profile(shipped_file(program, program.profile)), program_(&program),
      info_(program.game().profile), named_(program.profiles) {}

void ProfileFlags::declare(Flags flags) {
    flags.add("--profile", profile, profile_choices(named_));
    flags.add("--set", assignments, "key=value: overrides one profile key; may be repeated");
}

std::vector<std::byte> ProfileFlags::load_raw() const {
    const auto found = std::find_if(named_.begin(), named_.end(),
                                    [&](const NamedProfile& one) { return one.name == profile; });
    std::vector<std::byte> bytes = found == named_.end() ? info_.defaults : found->bytes;
    if (found == named_.end()) {
        if (!names_a_file(profile)) {
            throw BadInput("there is no profile " + detail::in_quotes(profile) + ": use " +
                           profile_choices(named_));
        }
        info_.load(bytes.data(), profile);
    }
    info_.set_keys(bytes.data(), assignments);
    return bytes;
}

CharacterProfile ProfileFlags::load() const {
    const std::vector<std::byte> bytes = load_raw();
    const CharacterProfile* part = detail::CharacterAccess::profile(*program_, bytes.data());
    if (part == nullptr) {
        throw BadInput(program_->name + " has none of the built-in character, which this needs");
    }
    return *part;
}

} // namespace surefoot::cli
