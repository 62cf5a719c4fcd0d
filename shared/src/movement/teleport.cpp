#include "movement/stance.hpp"

namespace surefoot::detail {
namespace {

void send(Stepping& now, const LevelMarker& marker) {
    CharacterState& state = now.state;
    const Pose exit = now.step.world.pose_of(marker, now.step.tick);
    const float yaw = yaw_of(exit.rotation({0, 0, -1}));
    take_stance(now, CharacterStance::plain);
    state.position = now.departure = exit.position;
    state.velocity =
        direction(yaw) * length(horizontal(state.velocity)) + Vec3{0, state.velocity.y, 0};
    state.keeps_momentum = true;
    state.moves.arriving = true;
    ++state.teleports;
    Character::place(state, yaw, now.profile, now.step);
    now.step.emit({EventKind::teleported, tidy(direction(yaw))});
}

SUREFOOT_NOINLINE void follow_teleporters(Stepping& now) {
    CharacterMoves& moves = now.state.moves;
    std::optional<VolumeTouch> first;
    bool still_arriving = false;
    for (const VolumeTouch& touch : now.step.world.volumes_touched(now.path())) {
        // An exit may lie in the teleporter that leads back.
        if (touch.destination != nullptr && moves.arriving && touch.entered == 0) {
            still_arriving = true;
        } else if ((touch.destination != nullptr || touch.volume->kind == "kill") &&
                   (!first || touch.entered < first->entered)) {
            first = touch;
        }
    }
    moves.arriving = still_arriving;
    if (first && first->destination != nullptr) {
        send(now, *first->destination);
    }
}

} // namespace

void teleport(Stepping& now) {
    if (has_volumes(now.step.world)) {
        follow_teleporters(now);
    }
}

} // namespace surefoot::detail
