#include <surefoot/character.hpp>
#include <surefoot/error.hpp>

#include <array>
#include <utility>

namespace surefoot {
namespace {

CharacterProfile on_foot() {
    CharacterProfile profile;
    profile.wall_jump.max_count = 0;
    profile.dash.speed = 0;
    profile.slam.speed = 0;
    return profile;
}

CharacterProfile smooth() {
    CharacterProfile profile = on_foot();
    profile.walk.model = WalkModel::smooth;
    profile.air.gravity = 10;
    profile.jump.speed = 5;
    return profile;
}

CharacterProfile tank() {
    CharacterProfile profile = on_foot();
    profile.walk.model = WalkModel::tank;
    profile.facing.mode = FacingMode::movement;
    profile.jump.speed = 0;
    profile.crouch.height = 0;
    return profile;
}

CharacterProfile third_person() {
    CharacterProfile profile = on_foot();
    profile.facing.mode = FacingMode::movement;
    profile.walk.speed = 5;
    profile.walk.acceleration = 30;
    profile.walk.deceleration = 30;
    return profile;
}

/// Quake 3's numbers, with one of its units as 0.0254 m.
CharacterProfile quake() {
    CharacterProfile profile = on_foot();
    profile.body.step_height = 0.4572F;
    profile.body.max_slope = 45.57F;
    profile.walk.model = WalkModel::quake;
    profile.walk.speed = 8.128F;
    profile.air.gravity = 20.32F;
    profile.air.max_fall_speed = 500;
    profile.air.exact_arc = true;
    profile.air.surf = true;
    profile.jump.speed = 6.858F;
    profile.jump.coyote_time.seconds = 0;
    profile.jump.cooldown.seconds = 0;
    profile.jump.auto_repeat = true;
    return profile;
}

CharacterProfile parkour() {
    CharacterProfile profile;
    profile.walk.speed = 7;
    profile.walk.acceleration = 60;
    profile.walk.deceleration = 50;
    profile.air.gravity = 22;
    profile.air.fall_gravity_scale = 1.3F;
    profile.air.control = 0.4F;
    profile.air.keep_momentum = true;
    profile.air.exact_arc = true;
    profile.jump.speed = 8.5F;
    profile.jump.coyote_time.seconds = 0.12F;
    profile.jump.buffer_time.seconds = 0.12F;
    profile.jump.air_count = 1;
    profile.jump.air_speed = 8;
    profile.jump.release_scale = 0.5F;
    profile.wall_jump.reach = 0.9F;
    profile.wall_jump.push_speed = 6;
    profile.wall_jump.up_speed = 8;
    profile.dash.speed = 0;
    profile.slam.speed = 0;
    profile.sprint.speed = 10.5F;
    profile.slide.min_speed = 8;
    profile.slide.boost = 3;
    profile.slide.friction = 7;
    profile.slide.cooldown.seconds = 1.5F;
    profile.wall_run.duration.seconds = 1.5F;
    profile.wall_run.gravity_scale = 0.2F;
    profile.mantle.height = 1.5F;
    profile.mantle.duration.seconds = 0.3F;
    return profile;
}

CharacterProfile shooter() { return {}; }

constexpr std::array built_in_profiles{
    std::pair{"shooter", &shooter}, std::pair{"smooth", &smooth},
    std::pair{"tank", &tank},       std::pair{"third-person", &third_person},
    std::pair{"quake", &quake},     std::pair{"parkour", &parkour}};

} // namespace

std::vector<std::string> character_profile_names() {
    std::vector<std::string> names;
    names.reserve(built_in_profiles.size());
    for (const auto& entry : built_in_profiles) {
        names.emplace_back(entry.first);
    }
    return names;
}

CharacterProfile character_profile(const std::string& name_or_path) {
    std::string names;
    for (const auto& [name, make] : built_in_profiles) {
        if (name_or_path == name) {
            return prepared(make());
        }
        names += (names.empty() ? "" : ", ") + std::string(name);
    }
    if (name_or_path.find_first_of("./\\") == std::string::npos) {
        throw BadInput("there is no profile '" + name_or_path + "': use " + names +
                       " or a .toml file");
    }
    return load_profile<CharacterProfile>(name_or_path);
}

} // namespace surefoot
