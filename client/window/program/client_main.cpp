#include <surefoot/client_main.hpp>

#include "command_line.hpp"
#include "model/settings_file.hpp"
#include "play.hpp"
#include "steady_clock.hpp"
#include "watch.hpp"

#include <surefoot/error.hpp>

namespace surefoot::window {
namespace {

CameraMode parse_camera(const std::string& name) {
    for (const CameraMode mode :
         {CameraMode::first_person, CameraMode::third_person, CameraMode::top_down}) {
        if (name == camera_name(mode)) {
            return mode;
        }
    }
    throw BadInput("--camera is '" + name +
                   "', but must be first-person, third-person or top-down");
}

/// The client's flags, and what they start.
class CommandLine {
public:
    CommandLine(const ProgramInfo& program, PresenterCore& presenter)
        : window_{program, presenter} {}

    void declare(cli::Command flags);

private:
    int run(const cli::Flags& flags);

    Time launched_ = cli::steady_now();
    PlayOptions play_;
    WindowOptions window_;
    std::string replay_path_;
    std::string camera_;
    double after_seconds_ = 3;
};

void CommandLine::declare(cli::Command flags) {
    play_.connection.address = "127.0.0.1:" + std::to_string(default_port);
    flags.add("--connect", play_.connection.address, "The server, as HOST:PORT");
    flags.add("--name", play_.name, "Shown to the other players");
    flags.add("--token", play_.token_path, "A file with a join token, for a server with a key");
    flags.add("--spectate", play_.spectates, "Joins without a body, to follow a player or fly");
    flags.add("--settings", window_.settings_path,
              "The settings file, instead of " + default_settings_path(window_.program.name));
    flags.add("--replay", replay_path_, "Shows a recording instead of joining a server");
    play_.link.declare(flags);
    play_.link.declare_recording(flags);
    flags.add("--camera", camera_,
              "first-person, third-person or top-down, instead of the one that suits the profile");
    flags.add("--network-panel", play_.shows_network_panel, "Starts with the network panel open");
    flags.add("--width", window_.size.width, 160, 8192, "The window's width");
    flags.add("--height", window_.size.height, 120, 8192, "The window's height");
    flags.add("--screenshot", window_.screenshot_path,
              "Saves one frame as this PNG file and exits");
    flags.add("--after", after_seconds_, 0, 86400, "Seconds from launch to the screenshot");
    flags.on_run([this, flags] { return run(flags); });
}

int CommandLine::run(const cli::Flags& flags) {
    if (flags.given("--after") && window_.screenshot_path.empty()) {
        throw BadInput("--after needs --screenshot");
    }
    if (flags.given("--replay") && flags.given("--connect")) {
        throw BadInput("--replay and --connect cannot be used together");
    }
    if (flags.given("--replay") && flags.given("--record-link")) {
        throw BadInput("--record-link needs a server, so it cannot be used with --replay");
    }
    if (flags.given("--replay") && play_.spectates) {
        throw BadInput("--spectate needs a server, so it cannot be used with --replay");
    }
    if (flags.given("--camera")) {
        window_.camera = parse_camera(camera_);
    }
    window_.screenshot_at = launched_ + from_seconds(after_seconds_);
    play_.link.apply(play_.connection);
    return flags.given("--replay") ? watch(replay_path_, window_) : play(play_, window_);
}

} // namespace
} // namespace surefoot::window

int surefoot::raw_client_main(int argc, const char* const* argv, const ProgramInfo& program,
                              PresenterCore& presenter) {
    window::CommandLine command_line(program, presenter);
    const std::string purpose =
        "Plays on a " + window::capitalized(program.name) + " server, or shows a recording";
    return cli::run_program(
        program.name + "-client",
        program.description.empty() ? purpose : program.description + "\n" + purpose, argc, argv,
        [&command_line](cli::Command flags) { command_line.declare(flags); });
}
