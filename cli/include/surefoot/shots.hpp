#pragma once

// The built-in character's rules, for any game that derives from it.

#include <surefoot/character.hpp>
#include <surefoot/server.hpp>
#include <surefoot/shot_verdict.hpp>

#include <optional>

namespace surefoot {

/// Call it from `on_confirmed`. If fire was pressed, it casts a ray along the view as the shooter
/// saw the world, sends them a `ShotVerdict`, which the window shows, and returns what was hit.
template <class Game>
std::optional<ShotHit> judge_shot(Server<Game>& server, const ConfirmedTick& tick,
                                  const CharacterInput& input, const CharacterState& state) {
    if ((tick.presses & button::fire) == 0) {
        return std::nullopt;
    }
    const Ray ray{Character::eye(state, server.profile(tick.player)),
                  direction(input.yaw(), input.pitch())};
    const std::optional<ShotHit> hit = server.raycast(tick.player, tick.sight, ray);
    server.send(tick.player, detail::encode_verdict({tick.tick, hit ? hit->player : PlayerId::none,
                                                     hit ? hit->distance : ray.range}));
    return hit;
}

/// The rules of `surefoot-server`: every shot is judged, and does nothing more.
template <class Game> void judge_shots(Server<Game>& server) {
    server.on_confirmed = [&server](const ConfirmedTick& tick, const CharacterInput& input,
                                    const CharacterState& state) {
        judge_shot(server, tick, input, state);
    };
}

} // namespace surefoot
