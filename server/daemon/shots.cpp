#include "shots.hpp"

#include "wire/shot_verdict.hpp"

namespace surefoot::server_program {

void judge_shots(Server<Character>& server) {
    server.on_confirmed = [&server](const ConfirmedTick& tick, const CharacterInput& input,
                                    const CharacterState& state) {
        if ((tick.presses & button::fire) == 0) {
            return;
        }
        const Ray ray{Character::eye(state, server.profile(tick.player)),
                      direction(input.yaw(), input.pitch())};
        const std::optional<ShotHit> hit = server.raycast(tick.player, tick.sight, ray);
        server.send(tick.player,
                    detail::encode_verdict({tick.tick, hit ? hit->player : PlayerId::none,
                                            hit ? hit->distance : ray.range}));
    };
}

} // namespace surefoot::server_program
