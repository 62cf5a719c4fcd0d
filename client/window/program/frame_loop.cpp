#include "frame_loop.hpp"

#include "files/utf8_path.hpp"
#include "os/signals.hpp"
#include "panels/hud.hpp"
#include "panels/settings_panel.hpp"
#include "renderer/screenshot.hpp"
#include "steady_clock.hpp"

#include <surefoot/error.hpp>

#include <algorithm>
#include <iostream>

namespace surefoot::window {

FrameLoop::FrameLoop(WindowOptions options)
    : options_(std::move(options)),
      settings_file_(options_.settings_path.empty() ? default_settings_path(options_.program.name)
                                                    : options_.settings_path,
                     intents_of(options_.program)),
      settings_(read_settings()), saved_settings_(settings_), tried_settings_(settings_),
      window_(options_.size, settings_.antialiasing), input_(window_, settings_.controls),
      gui_(window_), composer_(options_.program, options_.presenter, options_.camera),
      now_(cli::steady_now()) {
    os::catch_stop_signals();
    load_gamepad_mappings(detail::utf8_path(settings_file_.path()).parent_path(),
                          [this](const std::string& line) { report(line); });
}

Settings FrameLoop::read_settings() const {
    const LoadedSettings loaded = settings_file_.load();
    for (const std::string& warning : loaded.warnings) {
        report(warning);
    }
    return loaded.settings;
}

void FrameLoop::report(const std::string& line) const {
    std::cerr << options_.program.name << "-client: " << line << '\n';
}

void FrameLoop::set_title(const std::string& state) {
    window_.set_title(capitalized(options_.program.name) + " - " + state);
}

bool FrameLoop::begin_frame(bool steerable) {
    if (over_ || os::stop_was_asked() || window_.closing()) {
        save_settings();
        return false;
    }
    pace();
    std::vector<WindowEvent> events = window_.poll();
    gui_.begin(input_.controls.captured(), input_.rebinding.has_value());
    input_.allow_capture(steerable);
    input_.dispatch(std::move(events), Gui::has_mouse(), frame_time_);
    for (const std::string& pad : unknown_pads_.newly_connected()) {
        report("the gamepad " + pad +
               " has no mapping, so it is ignored: put one in "
               "gamecontrollerdb.txt beside " +
               settings_file_.path());
    }
    if (pressed(switch_camera)) {
        composer_.camera_mode = next_camera(composer_.camera_mode);
    }
    if (pressed(toggle_settings_panel)) {
        toggle(shows_settings_);
    }
    return true;
}

void FrameLoop::pace() {
    const Time shortest =
        from_seconds(1.0 / std::min(settings_.max_frame_rate, window_.max_frame_rate()));
    os::sleep_for(now_ + shortest - cli::steady_now());
    frame_time_ = cli::steady_now() - now_;
    now_ += frame_time_;
}

void FrameLoop::toggle(bool& panel) {
    panel = !panel;
    if (panel) {
        input_.release();
    } else {
        input_.capture();
    }
}

void FrameLoop::draw(const DirectedFrame& frame, std::optional<Figure> ghost) {
    // Composed even while hidden, so that the game's effects do not pile up.
    const bool visible = window_.visible();
    const DrawList list =
        composer_.compose(frame, {frame_time_, settings_.field_of_view,
                                  visible ? window_.pixels().aspect() : 1, std::move(ghost)});
    if (visible) {
        renderer_.draw(list, window_.pixels());
        draw_hud(list);
    }
}

void FrameLoop::end_frame(const std::function<void()>& meanwhile) {
    if (shows_settings_) {
        draw_settings_panel(shows_settings_, settings_, intents(), input_.rebinding,
                            {settings_file_.path(), save_failure_});
    }
    if (!shows_settings_) {
        input_.rebinding.reset();
    }
    if (!Gui::is_editing()) {
        save_settings();
    }
    gui_.end();
    if (!window_.visible()) {
        return;
    }
    window_.finish_drawing(meanwhile);
    if (!options_.screenshot_path.empty() && now_ >= options_.screenshot_at) {
        save_screenshot(options_.screenshot_path, window_.pixels());
        quit();
    }
    window_.present();
}

void FrameLoop::save_settings() {
    if (settings_ == tried_settings_) {
        return;
    }
    tried_settings_ = settings_;
    try {
        settings_file_.save(saved_settings_, settings_);
        saved_settings_ = settings_;
        save_failure_.clear();
    } catch (const Error& failure) {
        save_failure_ = failure.what();
        report("the settings were not saved: " + save_failure_);
    }
}

} // namespace surefoot::window
