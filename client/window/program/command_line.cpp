#include "command_line.hpp"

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

} // namespace

void CommandLine::declare(cli::Flags flags) {
    play_.connection.address = "127.0.0.1:" + std::to_string(default_port);
    flags.add("--connect", play_.connection.address, "The server, as HOST:PORT");
    flags.add("--name", play_.name, "Shown to the other players");
    flags.add("--token", play_.token_path, "A file with a join token, for a server with a key");
    flags.add("--settings", stage_.settings_path,
              "The settings file, instead of ~/.config/surefoot/client.toml");
    flags.add("--replay", replay_path_, "Shows a recording instead of joining a server");
    link_.declare(flags);
    flags.add("--camera", camera_,
              "first-person, third-person or top-down, instead of the one that suits the profile");
    flags.add("--network-panel", play_.shows_network_panel, "Starts with the network panel open");
    flags.add("--width", stage_.size.width, 160, 8192, "The window's width");
    flags.add("--height", stage_.size.height, 120, 8192, "The window's height");
    flags.add("--screenshot", stage_.screenshot_path, "Saves one frame as this PNG file and exits");
    flags.add("--after", after_seconds_, 0, 86400, "Seconds from launch to the screenshot");
    flags.on_run([this, flags] { return run(flags); });
}

int CommandLine::run(const cli::Flags& flags) {
    if (flags.given("--after") && stage_.screenshot_path.empty()) {
        throw BadInput("--after needs --screenshot");
    }
    if (flags.given("--replay") && flags.given("--connect")) {
        throw BadInput("--replay and --connect cannot be used together");
    }
    if (flags.given("--camera")) {
        stage_.camera = parse_camera(camera_);
    }
    stage_.screenshot_at = launched_ + from_seconds(after_seconds_);
    play_.connection.link = link_.link;
    play_.connection.seed = link_.seed;
    return flags.given("--replay") ? watch(replay_path_, stage_) : play(play_, stage_);
}

} // namespace surefoot::window
