#include "game_flags.hpp"

#include <surefoot/error.hpp>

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

} // namespace

void LevelFlags::declare(Flags flags) {
    flags.add("--level", level, "arena, flat, or an .obj, .gltf or .glb file");
    flags.add("--level-scale", scale, 1e-6, 1e6, "Multiplies the level's lengths");
    flags.add("--spawn", spawn, "x,y,z: replaces the level's spawn points");
}

std::shared_ptr<const Level> LevelFlags::load() const {
    LevelOptions options{static_cast<float>(scale)};
    if (!spawn.empty()) {
        options.spawn = parse_spawn(spawn);
    }
    return load_level(level, options);
}

void ProfileFlags::declare(Flags flags) {
    flags.add("--profile", profile, "shooter, smooth, tank, third-person, or a .toml file");
    flags.add("--set", assignments, "key=value: overrides one profile key; may be repeated");
}

CharacterProfile ProfileFlags::load() const {
    return with_keys(character_profile(profile), assignments);
}

void LinkFlags::declare(Flags flags) {
    flags.add("--rtt", link.rtt_ms, 0, 5000, "Simulated round trip, in ms");
    flags.add("--jitter", link.jitter_ms, 0, 2000,
              "Each packet is early or late by up to this many ms");
    flags.add("--loss", link.loss_percent, 0, 100, "Percent of packets lost, each way");
    flags.add("--burst", link.burst, 1, 1000, "Mean length of a run of losses");
    flags.add("--duplicate", link.duplicate_percent, 0, 100, "Percent of packets sent twice");
    flags.add("--seed", seed, "Seeds everything that is random");
}

} // namespace surefoot::cli
