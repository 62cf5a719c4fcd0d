#pragma once

#include <surefoot/character.hpp>

#include <optional>
#include <string>
#include <vector>

namespace surefoot::window {

/// A player, as drawn.
struct Figure {
    PlayerId id = PlayerId::none;
    std::string name;
    CharacterState state;
    Capsule shape;
};

/// One moment of a game, live or recorded. It lasts until its source is next updated.
struct Scene {
    const World* world = nullptr;
    /// The moment of the platforms and the own body.
    TickTime time;
    CharacterProfile profile;
    /// The player whom the camera follows.
    std::optional<Figure> own;
    std::vector<Figure> others;
    /// The own body where the server last confirmed it.
    std::optional<Figure> ghost;
};

} // namespace surefoot::window
