#include <surefoot/character_presenter.hpp>

#include "model/chain.hpp"
#include "model/character/character_hud.hpp"
#include "model/character/effects.hpp"
#include "model/character/poses.hpp"

#include <surefoot/shot_verdict.hpp>

#include <utility>

namespace surefoot {

using namespace window;

namespace {

/// How much a dash widens the field of view, in degrees.
constexpr float dash_widening = 8;

CameraMode camera_for(const CharacterProfile& profile) {
    if (profile.walk.model == WalkModel::tank) {
        return CameraMode::top_down;
    }
    return profile.facing.mode == FacingMode::movement ? CameraMode::third_person
                                                       : CameraMode::first_person;
}

} // namespace

struct CharacterDrawing::Memory {
    Effects effects;
    Poses poses;
    std::optional<Verdict> verdict;
    /// The player whom the camera followed in the last frame.
    PlayerId followed = PlayerId::none;
    bool live = false;
    /// The view of a shot that has no tracer yet.
    std::optional<Look> fired;
};

CharacterDrawing::CharacterDrawing() : memory_(std::make_unique<Memory>()) {}

CharacterDrawing::~CharacterDrawing() = default;

void CharacterDrawing::listen(ClientCore& client) {
    memory_->live = true;
    chain(client.on_event, [this, &client](const ClientEvent& event) {
        show(client.id(), event, client.game().body(client.raw_predicted()).position);
    });
    chain(client.on_message, [this, &client](Bytes message) {
        if (const auto shot = shows_shots ? decode_verdict(message) : std::nullopt) {
            const bool hit = shot->target != PlayerId::none;
            memory_->verdict = {hit, std::string(hit ? client.name(shot->target) : ""),
                                shot->distance};
        }
    });
}

void CharacterDrawing::show(PlayerId player, const ClientEvent& event, Position feet) {
    memory_->effects.add(player, event, feet);
}

void CharacterDrawing::rig(const CharacterState& state, const CharacterProfile& profile,
                           CameraRig& camera) const {
    const StanceLook stance = look_of(state.stance);
    camera.mode = camera_for(profile);
    camera.move_axes = profile.walk.model == WalkModel::tank ? MoveAxes::level : MoveAxes::view;
    camera.spawn_yaw = state.spawn_yaw;
    camera.widening = stance.widening + dash_widening * memory_->effects.rush(memory_->followed);
    camera.roll = stance.camera_roll;
}

void CharacterDrawing::on_input(const CharacterState& state, const CharacterInput& input) {
    if (shows_shots && (state.presses(input) & button::fire) != 0) {
        memory_->fired = {input.yaw(), input.pitch()};
    }
}

bool CharacterDrawing::uses_button(std::string_view name, const CharacterProfile& profile) {
    return !((name == "jump" && profile.jump.speed == 0) ||
             (name == "dash" && profile.dash.speed == 0) ||
             (name == "slam" && profile.slam.speed == 0) ||
             (name == "crouch" && profile.crouch.height == 0) ||
             (name == "sprint" && profile.sprint.speed == 0));
}

void CharacterDrawing::draw(const FrameInfo& frame, std::span<const DrawnCharacter> players,
                            const CharacterProfile& profile, Canvas& canvas) {
    Memory& memory = *memory_;
    const DrawnCharacter* own = !players.empty() && players[0].own ? players.data() : nullptr;
    memory.followed = own != nullptr ? own->id : PlayerId::none;
    if (own != nullptr && memory.live && !frame.spectating) {
        const Position eye = Character::eye(own->state, profile);
        const Aim aim = aim_from(eye, frame.look, frame, players);
        if (const std::optional<Look> shot = std::exchange(memory.fired, std::nullopt)) {
            memory.effects.add_tracer(aim_from(eye, *shot, frame, players));
        }
        if (shows_crosshair) {
            draw_crosshair(aim, frame.camera, canvas);
        }
        if (memory.verdict) {
            draw_verdict(*memory.verdict, aim, canvas);
            memory.verdict->age += frame.elapsed;
        }
    }
    if (own != nullptr && shows_gauges && !frame.spectating) {
        draw_gauges(own->state, profile, canvas);
    }
    memory.poses.draw(frame, players, canvas);
    memory.effects.draw(profile, canvas);
    memory.effects.advance(frame.elapsed);
}

} // namespace surefoot
