#pragma once

#include "game_flags.hpp"
#include "play.hpp"
#include "steady_clock.hpp"

namespace surefoot::window {

/// The flags of surefoot-client, and what they start.
class CommandLine {
public:
    void declare(cli::Flags flags);

private:
    int run(const cli::Flags& flags);

    Time launched_ = cli::steady_now();
    PlayOptions play_;
    StageOptions stage_;
    cli::LinkFlags link_;
    std::string replay_path_;
    std::string camera_;
    double after_seconds_ = 3;
};

} // namespace surefoot::window
