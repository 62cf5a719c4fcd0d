#include "watch.hpp"

#include "model/frame.hpp"
#include "panels/hud.hpp"
#include "panels/playback_bar.hpp"

namespace surefoot::window {
namespace {

constexpr double skip_seconds = 5;

void obey_keys(const FrameLoop& loop, Playback& playback) {
    const auto pressed = [&loop](const char* name) {
        return loop.pressed(find_control(name).value());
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

int watch(const std::string& path, const WindowOptions& options) {
    Playback playback(options.program.game(), options.presenter, path);
    FrameLoop loop(options);
    while (loop.begin_frame(true)) {
        obey_keys(loop, playback);
        playback.advance(loop.frame_time());
        DirectedFrame frame = playback.take_frame();
        frame.look = watchers_look(frame, loop.input().controls);
        loop.draw(frame);
        draw_key_hints(playback_hints(loop.settings().controls));
        draw_playback_bar(playback);
        loop.set_title(playback.paused()
                           ? "paused at tick " + std::to_string(frame.time.floor().number)
                           : "recording");
        loop.end_frame();
    }
    return 0;
}

} // namespace surefoot::window
