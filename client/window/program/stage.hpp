#pragma once

#include "input.hpp"
#include "model/settings_file.hpp"
#include "panels/gui.hpp"
#include "renderer/renderer.hpp"

namespace surefoot::window {

struct StageOptions {
    /// Empty for the one in the user's config folder.
    std::string settings_path;
    Extent size{1280, 720};
    /// If unset, the profile decides.
    std::optional<CameraMode> camera;
    std::string screenshot_path;
    /// On the steady clock.
    Time screenshot_at{};
};

/// What playing and watching a recording share: the window, the settings, the camera and the
/// frame loop.
class Stage {
public:
    explicit Stage(StageOptions options);

    /// Waits for the next frame and reads its events. It is false once the program should end.
    bool begin_frame(bool steerable);
    /// Draws the scene, and returns what it was seen from.
    Viewpoint draw(const Scene& scene, const Effects& effects, Look look);
    /// Draws the panels over it and shows the frame. If that is slow, it calls `meanwhile` every
    /// few milliseconds.
    void end_frame(const std::function<void()>& meanwhile = [] {});
    /// Whether a control or an intent was pressed this frame, other than by typing in a panel.
    template <class What> [[nodiscard]] bool pressed(What what) const {
        return !Gui::is_typing() && input_.pressed(what);
    }
    void quit() { over_ = true; }
    /// Shows or hides a panel. Showing it frees the cursor, and hiding it takes the cursor back.
    void toggle(bool& panel);

    [[nodiscard]] Time now() const { return now_; }
    [[nodiscard]] Time frame_time() const { return frame_time_; }
    [[nodiscard]] CameraMode camera_mode() const { return camera_mode_; }
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] Input& input() { return input_; }
    [[nodiscard]] Window& window() { return window_; }

private:
    void pace();
    void suit_camera_to(const CharacterProfile& profile);
    void save_settings();

    StageOptions options_;
    SettingsFile settings_file_;
    Settings settings_;
    Settings saved_settings_;
    /// A save that failed is not tried again until something else changes.
    Settings tried_settings_;
    std::string save_failure_;
    Window window_;
    Input input_;
    Gui gui_;
    Renderer renderer_;
    Camera camera_;
    CameraMode camera_mode_;
    std::optional<CameraMode> profile_camera_;
    Time now_;
    Time frame_time_{};
    bool shows_settings_ = false;
    bool over_ = false;
};

} // namespace surefoot::window
