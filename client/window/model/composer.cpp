#include "model/composer.hpp"

#include "model/level_marks.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::window {
namespace {

/// A body may have no size, but a camera needs some.
Capsule framed(Capsule shape) {
    return shape.radius > 0 ? Capsule{shape.radius, std::max(shape.height, 2 * shape.radius)}
                            : Capsule{0.25F, 1};
}

/// From above, whatever hides the player is cut open.
std::optional<Cutaway> cutaway_for(const CameraTarget& target, const DrawList& list) {
    const Position waist = target.feet + upward * (target.shape.height / 2);
    const Vec3 sight = list.view.eye - waist;
    if (list.view.mode == CameraMode::top_down &&
        list.world->raycast({waist, normalized(sight), length(sight)}, list.time)) {
        return Cutaway{waist, target.size * 2};
    }
    return std::nullopt;
}

} // namespace

Composer::Composer(const ProgramInfo& program, PresenterCore& presenter,
                   std::optional<CameraMode> camera)
    : camera_mode(camera.value_or(CameraMode::first_person)), program_(program),
      presenter_(presenter), figures_(program.game()), rig_chooses_(!camera) {}

DrawList Composer::compose(DirectedFrame frame, const PictureOptions& options) {
    DrawList list{frame.world, frame.time};
    list.view.aspect = options.aspect;
    if (frame.world == nullptr) {
        return list;
    }
    frame.elapsed = options.elapsed;
    if (const RawPlayer* own = frame.own()) {
        follow(*own, frame, options.field_of_view, list);
    } else if (frame.free_camera) {
        list.view = free_view(*frame.free_camera, frame.look, options.field_of_view);
    } else {
        list.view = overview(frame.world->level(), options.field_of_view);
    }
    list.view.aspect = options.aspect;
    frame.camera = list.view.mode;
    frame.camera_position = list.view.eye;
    if (const KeyInfo* slope = program_.game().profile.find("body.max_slope")) {
        list.max_slope = static_cast<float>(slope->read(frame.profile.data()));
    }

    draw_level_marks(list);
    const auto game_hud = std::ssize(list.hud);
    Canvas canvas(list);
    presenter_.raw_draw(frame, canvas);
    for (const RawPlayer& player : frame.players) {
        draw_figure(player.figure, player.own, list);
    }
    if (options.ghost) {
        draw_ghost(*options.ghost, list);
    }
    // The game had to draw first, as it may change the names, but its HUD goes over them.
    const auto tags = std::ssize(list.hud);
    draw_name_tags(frame.players, list);
    std::rotate(list.hud.begin() + game_hud, list.hud.begin() + tags, list.hud.end());
    return list;
}

void Composer::follow(const RawPlayer& own, RawFrame& frame, float field_of_view, DrawList& list) {
    const GameInfo& game = program_.game();
    const void* profile = frame.profile.data();
    const CameraTarget target{own.figure.feet, framed(own.figure.shape),
                              program_.raw_eye(own.state.data(), profile),
                              framed(game.shape(game.state.defaults.data(), profile)).height,
                              figures_.rig(presenter_, own.state.data(), profile)};
    if (rig_chooses_ && std::exchange(rig_mode_, target.rig.mode) != target.rig.mode) {
        camera_mode = target.rig.mode;
    }
    frame.camera = camera_mode;
    list.view = camera_.follow(frame, target, field_of_view);
    list.cutaway = cutaway_for(target, list);
}

} // namespace surefoot::window
