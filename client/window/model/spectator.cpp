#include "model/spectator.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::window {
namespace {

/// In metres a second.
constexpr float flying_speed = 12;
constexpr float hurrying_speed = 40;
constexpr Time longest_frame = std::chrono::milliseconds(250);

std::vector<PlayerId> players_of(const ClientCore& client) {
    std::vector<PlayerId> players = client.roster();
    std::erase_if(players, [&](PlayerId player) { return client.is_spectator(player); });
    return players;
}

} // namespace

void Spectator::follow_next(const ClientCore& client, int places) {
    followed_ = next_player(players_of(client), followed_, eye_ ? 0 : places);
    if (followed_ != PlayerId::none) {
        eye_.reset();
    }
}

void Spectator::direct(DirectedFrame& frame, Controls& controls, Time now) {
    const Level& level = frame.world->level();
    if (std::exchange(level_hash_, level.hash()) != level.hash()) {
        start(*frame.world, frame.time, controls);
    }
    followed_ = next_player(players_of(*frame.client), followed_, 0);
    fly(frame, controls, std::min(now - std::exchange(last_frame_, now), longest_frame));
    if (eye_) {
        frame.client->look_from(*eye_);
    } else if (followed_ != PlayerId::none) {
        frame.client->follow(followed_);
        follow(frame, followed_);
    }
    frame.spectating = true;
    frame.free_camera = eye_;
    frame.look = watchers_look(frame, controls);
}

void Spectator::start(const World& world, TickTime time, Controls& controls) {
    eye_.reset();
    if (const LevelMarker* marker = world.level().find_marker("camera")) {
        const Pose pose = world.pose_of(*marker, time);
        const Vec3 forward = pose.rotation({0, 0, -1});
        eye_ = pose.position;
        controls.set_view(yaw_of(forward),
                          atan2_degrees(forward.y, length(Vec3{forward.x, 0, forward.z})));
    }
}

void Spectator::fly(const RawFrame& frame, Controls& controls, Time elapsed) {
    const CharacterInput input = controls.next_input();
    const Vec3 way = direction(controls.yaw(), controls.pitch()) * input.move_y() +
                     direction(controls.yaw() - 90) * input.move_x();
    if (way == Vec3{}) {
        return;
    }
    if (!eye_) {
        const auto player = std::ranges::find(frame.players, followed_, &RawPlayer::id);
        eye_ = player != frame.players.end()
                   ? player->figure.feet + Vec3{0, player->figure.shape.height, 0}
                   : frame.world->level().data().spawns.front().position + Vec3{0, 2, 0};
    }
    const bool hurries = (input.buttons & (button::dash | button::sprint)) != 0;
    eye_ = *eye_ + way * ((hurries ? hurrying_speed : flying_speed) *
                          static_cast<float>(to_seconds(elapsed)));
}

} // namespace surefoot::window
