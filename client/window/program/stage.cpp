#include "stage.hpp"

#include "panels/settings_panel.hpp"
#include "renderer/screenshot.hpp"
#include "steady_clock.hpp"

#include <surefoot/error.hpp>

#include <csignal>
#include <iostream>
#include <thread>

namespace surefoot::window {
namespace {

/// How much a dash widens the field of view, in degrees.
constexpr float dash_widening = 7;

volatile std::sig_atomic_t interrupted = 0;

void end_on_signals() {
    for (const int number : {SIGINT, SIGTERM}) {
        std::signal(number, [](int) { interrupted = 1; });
    }
}

Settings read_settings(const SettingsFile& file) {
    const LoadedSettings loaded = file.load();
    for (const std::string& warning : loaded.warnings) {
        std::cerr << "surefoot-client: " << warning << '\n';
    }
    return loaded.settings;
}

} // namespace

Stage::Stage(StageOptions options)
    : options_(std::move(options)),
      settings_file_(options_.settings_path.empty() ? default_settings_path()
                                                    : options_.settings_path),
      settings_(read_settings(settings_file_)), saved_settings_(settings_),
      tried_settings_(settings_), window_(options_.size, settings_.antialiasing),
      input_(window_, settings_.controls), gui_(window_),
      camera_mode_(options_.camera.value_or(CameraMode::first_person)), now_(cli::steady_now()) {
    end_on_signals();
}

bool Stage::begin_frame(bool steerable) {
    if (over_ || interrupted != 0 || window_.closing()) {
        save_settings();
        return false;
    }
    pace();
    std::vector<WindowEvent> events = window_.poll();
    gui_.begin(input_.controls.captured(), input_.rebinding.has_value());
    input_.allow_capture(steerable);
    input_.dispatch(std::move(events), Gui::has_mouse(), frame_time_);
    if (pressed(switch_camera)) {
        camera_mode_ = next_camera(camera_mode_);
    }
    if (pressed(toggle_settings_panel)) {
        toggle(shows_settings_);
    }
    return true;
}

void Stage::pace() {
    const Time shortest = from_seconds(1.0 / settings_.max_frame_rate);
    std::this_thread::sleep_for(now_ + shortest - cli::steady_now());
    frame_time_ = cli::steady_now() - now_;
    now_ += frame_time_;
}

void Stage::toggle(bool& panel) {
    panel = !panel;
    if (panel) {
        input_.release();
    } else {
        input_.capture();
    }
}

Viewpoint Stage::draw(const Scene& scene, const Effects& effects, Look look) {
    Viewpoint view;
    if (scene.world != nullptr) {
        suit_camera_to(scene.profile);
        const float field_of_view = settings_.field_of_view + dash_widening * effects.rush();
        view = camera_.follow(scene, camera_mode_, look, field_of_view, frame_time_);
    }
    if (window_.visible()) {
        renderer_.draw(scene, effects, view, window_.pixels());
    }
    return view;
}

void Stage::suit_camera_to(const CharacterProfile& profile) {
    const CameraMode suited = camera_for(profile);
    if (!options_.camera && profile_camera_ != suited) {
        profile_camera_ = suited;
        camera_mode_ = suited;
    }
}

void Stage::end_frame(const std::function<void()>& meanwhile) {
    if (shows_settings_) {
        draw_settings_panel(shows_settings_, settings_, input_.rebinding,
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

void Stage::save_settings() {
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
        std::cerr << "surefoot-client: the settings were not saved: " << save_failure_ << '\n';
    }
}

} // namespace surefoot::window
