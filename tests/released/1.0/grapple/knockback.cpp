#include "knockback.hpp"

using namespace surefoot;

void add_knockback(Server<Grapple>& server) {
    server.on_confirmed = [&server](const ConfirmedTick& tick, const CharacterInput& input,
                                    const GrappleState& state) {
        if ((tick.presses & button::fire) == 0) {
            return;
        }
        const Ray shot{Character::eye(state, server.profile(tick.player)),
                       direction(input.yaw(), input.pitch())};
        const std::optional<ShotHit> hit = server.raycast(tick.player, tick.sight, shot);
        if (hit && hit->player != PlayerId::none) {
            server.assign(hit->player, &GrappleState::roped, false);
            server.impulse(hit->player, shot.direction * 12 + Vec3{0, 6, 0});
        }
    };
}
