#pragma once

#include "input.hpp"
#include "model/composer.hpp"
#include "model/settings_file.hpp"
#include "panels/gui.hpp"
#include "renderer/renderer.hpp"

namespace surefoot::window {

struct WindowOptions {
    const ProgramInfo& program;
    PresenterCore& presenter;
    /// Empty for the one in the user's config folder.
    std::string settings_path{};
    Extent size{1280, 720};
    /// If unset, the game's rig decides.
    std::optional<CameraMode> camera{};
    std::string screenshot_path{};
    /// On the steady clock.
    Time screenshot_at{};
};

/// What playing and watching a recording share: the window, the settings, the camera and the
/// frame loop.
class FrameLoop {
public:
    explicit FrameLoop(WindowOptions options);

    /// Waits for the next frame and reads its events. It is false once the program should end.
    bool begin_frame(bool steerable);
    /// Draws a frame, with the game's HUD.
    void draw(const DirectedFrame& frame, std::optional<Figure> ghost = {});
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
    /// Puts a few words after the game's name in the title.
    void set_title(const std::string& state);
    /// Prints a line on standard error, after the program's name.
    void report(const std::string& line) const;

    [[nodiscard]] Time now() const { return now_; }
    [[nodiscard]] Time frame_time() const { return frame_time_; }
    [[nodiscard]] CameraMode camera_mode() const { return composer_.camera_mode; }
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] const std::vector<NamedIntent>& intents() const {
        return settings_file_.intents();
    }
    [[nodiscard]] Input& input() { return input_; }

private:
    void pace();
    [[nodiscard]] Settings read_settings() const;
    void save_settings();

    WindowOptions options_;
    SettingsFile settings_file_;
    Settings settings_;
    Settings saved_settings_;
    /// A save that failed is not tried again until something else changes.
    Settings tried_settings_;
    std::string save_failure_;
    Window window_;
    Input input_;
    UnknownPads unknown_pads_;
    Gui gui_;
    Renderer renderer_;
    Composer composer_;
    Time now_;
    Time frame_time_{};
    bool shows_settings_ = false;
    bool over_ = false;
};

} // namespace surefoot::window
