#include "watch.hpp"

#include "panels/hud.hpp"
#include "panels/playback_bar.hpp"

namespace surefoot::window {
namespace {

constexpr double skip_seconds = 5;

void obey_keys(const Stage& stage, Playback& playback) {
    const auto pressed = [&stage](const char* name) {
        return stage.pressed(find_control(name).value());
    };
    if (pressed("space")) {
        playback.toggle_pause();
    }
    if (pressed("home")) {
        playback.seek(0);
    }
    if (const int way = int{pressed("right")} - int{pressed("left")}; way != 0) {
        playback.seek(playback.seconds() + way * skip_seconds);
    }
    if (const int way = int{pressed("period")} - int{pressed("comma")}; way != 0) {
        playback.step(way);
    }
    if (const int way = int{pressed("down")} - int{pressed("up")}; way != 0) {
        playback.follow_next(way);
    }
}

/// The followed player's view, unless the watcher has taken the mouse to look around.
Look look_at(const Scene& scene, Controls& controls) {
    if (scene.own && !controls.captured()) {
        controls.set_view(scene.own->state.yaw, scene.own->state.pitch);
    }
    return {controls.yaw(), controls.pitch()};
}

std::vector<KeyHint> playback_hints(const ControlSettings& controls) {
    return {{"Space", "Pause"},
            {"Left Right", "Skip 5 s"},
            {",  .", "One tick"},
            {"Up Down", "Player"},
            {key_label(controls, switch_camera), "Camera"},
            {"Click", "Look around"},
            {"Esc", "Cursor"}};
}

} // namespace

int watch(const std::string& path, const StageOptions& options) {
    Playback playback(path);
    Stage stage(options);
    const Effects no_effects;
    while (stage.begin_frame(true)) {
        obey_keys(stage, playback);
        playback.advance(stage.frame_time());
        const Scene& scene = playback.scene();
        const Viewpoint view =
            stage.draw(scene, no_effects, look_at(scene, stage.input().controls));
        draw_name_tags(scene, view);
        if (scene.own) {
            draw_body_gauges(scene.own->state, scene.profile);
        }
        draw_key_hints(playback_hints(stage.settings().controls));
        draw_playback_bar(playback);
        stage.window().set_title(playback.paused() ? "Surefoot - paused at tick " +
                                                         std::to_string(scene.time.floor().number)
                                                   : "Surefoot - recording");
        stage.end_frame();
    }
    return 0;
}

} // namespace surefoot::window
