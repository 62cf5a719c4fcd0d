#include <surefoot/character.hpp>
#include <surefoot/error.hpp>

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

} // namespace

CharacterProfile character_profile(const std::string& name_or_path) {
    for (const auto& [name, profile] :
         {std::pair{"shooter", CharacterProfile{}}, std::pair{"smooth", smooth()},
          std::pair{"tank", tank()}, std::pair{"third-person", third_person()}}) {
        if (name_or_path == name) {
            return prepared(profile);
        }
    }
    if (name_or_path.find_first_of("./\\") == std::string::npos) {
        throw BadInput("there is no profile '" + name_or_path +
                       "': use shooter, smooth, tank, third-person or a .toml file");
    }
    return load_profile<CharacterProfile>(name_or_path);
}

} // namespace surefoot
