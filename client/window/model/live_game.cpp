#include "model/live_game.hpp"

#include "model/camera.hpp"
#include "model/chain.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::window {

LiveGame::LiveGame(const ProgramInfo& program, PresenterCore& presenter, Transport& transport,
                   const ClientOptions& options, Controls& controls)
    : program_(program), presenter_(presenter), controls_(controls), figures_(program.game()),
      client_(presenter.make_client(program.game(), transport, options)) {
    if (options.spectator) {
        spectator_.emplace();
    }
    listen();
}

void LiveGame::update(Time now, CameraMode camera) {
    camera_ = camera;
    // Counted, because the client's hooks are the game's.
    const std::uint64_t corrections = client_->stats().corrections;
    client_->raw_update(now, [this](Tick, void* input) { make_input(input); });
    if (client_->stats().corrections != corrections) {
        corrected_at_ = now;
    }
    frame_ = {};
    if (client_->phase() == ClientPhase::playing) {
        compose_frame(now);
    } else {
        teleports_.reset();
        carried_.reset();
    }
}

void LiveGame::reconnect(Transport& transport) {
    client_->reconnect(transport);
    frame_ = {};
}

void LiveGame::follow_next(int places) {
    if (spectator_) {
        spectator_->follow_next(*client_, places);
    }
}

DirectedFrame LiveGame::take_frame() {
    DirectedFrame frame = frame_;
    frame.occurrences = std::exchange(occurrences_, {});
    return frame;
}

std::optional<Figure> LiveGame::ghost() const {
    if (!shows_ghost || spectator_ || frame_.own() == nullptr) {
        return std::nullopt;
    }
    return own_player(client_->raw_confirmed()).figure;
}

void LiveGame::listen() {
    const auto keep = [this](std::optional<GameTypeId> type, const void* value,
                             const Occurrence& what) {
        const auto* first = static_cast<const std::byte*>(value);
        const std::size_t size =
            type ? program_.game().type(*type).value.defaults.size() : sizeof(Event);
        occurrences_.push_back({type, {first, first + size}, what});
    };
    chain(client_->on_raw_occurrence, keep);
    chain(client_->on_event, [this, keep](const ClientEvent& event) {
        if (!event.cancelled) {
            keep(std::nullopt, static_cast<const Event*>(&event),
                 {Occurrence::Kind::event, event.tick, client_->id()});
        }
    });
}

void LiveGame::make_input(void* input) {
    const GameInfo& game = program_.game();
    const void* state = client_->raw_predicted();
    const CameraRig rig = figures_.rig(presenter_, state, client_->raw_profile());
    if (std::exchange(teleports_, game.body(state).teleports) != game.body(state).teleports) {
        controls_.set_view(rig.spawn_yaw, rig.spawn_pitch);
    }
    CharacterInput wanted =
        controls_.next_input(move_turn(camera_, rig.move_axes, controls_.yaw()));
    if (camera_ == CameraMode::top_down) {
        wanted.set_view(wanted.yaw(), 0); // From above, the aim is level.
    }
    std::copy(game.input.defaults.begin(), game.input.defaults.end(),
              static_cast<std::byte*>(input));
    program_.raw_steer(wanted, state, input);
    presenter_.raw_on_input(state, input);
}

RawPlayer LiveGame::own_player(const void* state) const {
    RawPlayer own = figures_.player(client_->id(), client_->name(client_->id()), state,
                                    program_.game().shape(state, client_->raw_profile()));
    own.own = true;
    return own;
}

void LiveGame::compose_frame(Time now) {
    const GameInfo& game = program_.game();
    const auto* profile = static_cast<const std::byte*>(client_->raw_profile());
    frame_.world = client_->world();
    frame_.time = client_->sight().own;
    frame_.client = client_.get();
    frame_.profile.assign(profile, profile + game.profile.defaults.size());

    if (!spectator_) {
        std::vector<std::byte> drawn = game.state.defaults;
        client_->raw_drawn(drawn.data());
        carry_view(frame_.players.emplace_back(own_player(drawn.data())));
    }
    for (const RawRemote& remote : client_->raw_remotes()) {
        frame_.players.push_back(
            figures_.player(remote.id, client_->name(remote.id), remote.state, remote.shape));
    }
    frame_.look = {controls_.yaw(), camera_ == CameraMode::top_down ? 0 : controls_.pitch()};
    if (spectator_) {
        spectator_->direct(frame_, controls_, now);
    }
}

/// Turns the view as far as the vehicle or the platform has turned since the last frame.
void LiveGame::carry_view(const RawPlayer& own) {
    const Body& body = program_.game().body(own.state.data());
    const std::optional<Carried> last =
        std::exchange(carried_, Carried{frame_.time, own.figure.yaw, body.teleports});
    if (!last || last->teleports != body.teleports) {
        return;
    }
    const CameraRig rig = figures_.rig(presenter_, own.state.data(), frame_.profile.data());
    if (rig.move_axes == MoveAxes::body) {
        controls_.turn_left(wrap_degrees(own.figure.yaw - last->yaw));
    } else if (turns_with_platforms) {
        controls_.turn_left(
            platform_yaw_change(*frame_.world, body.platform, last->time, frame_.time));
    }
}

} // namespace surefoot::window
