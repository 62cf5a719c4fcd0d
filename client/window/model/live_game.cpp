#include "model/live_game.hpp"

#include "wire/shot_verdict.hpp"

#include <utility>

namespace surefoot::window {

LiveGame::LiveGame(Transport& transport, const std::string& name, Controls& controls)
    : client_(transport, {.name = name}), controls_(controls) {
    client_.on_event = [this](const ClientEvent& event) {
        effects_.add(event, client_.predicted().position);
    };
    client_.on_desync = [this](const Desync&) { corrected_at_ = now_; };
    client_.on_message = [this](Bytes message) { hear(message); };
}

void LiveGame::update(Time now, CameraMode camera) {
    effects_.advance(now - std::exchange(now_, now));
    camera_ = camera;
    client_.update(now, [this](Tick) { return next_input(); });
    if (client_.phase() != ClientPhase::playing) {
        scene_ = {};
        teleports_.reset();
        return;
    }
    compose_scene();
    if (std::exchange(fired_, false) && scene_.own) {
        effects_.add_tracer(aim_of(scene_, *scene_.own, look()));
    }
}

void LiveGame::reconnect(Transport& transport) {
    client_.reconnect(transport);
    scene_ = {};
    verdict_.reset();
}

Look LiveGame::look() const {
    return {controls_.yaw(), camera_ == CameraMode::top_down ? 0 : controls_.pitch()};
}

CharacterInput LiveGame::next_input() {
    face_spawn();
    CharacterInput input =
        controls_.next_input(move_turn(camera_, client_.profile(), controls_.yaw()));
    input.set_view(look().yaw, look().pitch);
    fired_ = fired_ || (client_.predicted().presses(input) & button::fire) != 0;
    return input;
}

void LiveGame::face_spawn() {
    const CharacterState& body = client_.predicted();
    if (teleports_ != body.teleports) {
        teleports_ = body.teleports;
        controls_.set_view(body.spawn_yaw);
    }
}

void LiveGame::hear(Bytes message) {
    if (const auto shot = detail::decode_verdict(message)) {
        const bool hit = shot->target != PlayerId::none;
        verdict_ = {hit, hit ? std::string(client_.name(shot->target)) : "", shot->distance, now_};
    }
}

Figure LiveGame::own_figure(const CharacterState& state) const {
    return {client_.id(), std::string(client_.name(client_.id())), state,
            Character::shape(state, client_.profile())};
}

void LiveGame::compose_scene() {
    scene_.world = client_.world();
    scene_.time = client_.sight().own;
    scene_.profile = client_.profile();
    scene_.own = own_figure(client_.drawn());
    scene_.ghost = shows_ghost ? std::optional(own_figure(client_.confirmed())) : std::nullopt;
    scene_.others.clear();
    for (const Remote<CharacterState>& remote : client_.remotes()) {
        scene_.others.push_back(
            {remote.id, std::string(client_.name(remote.id)), remote.state, remote.shape});
    }
}

} // namespace surefoot::window
