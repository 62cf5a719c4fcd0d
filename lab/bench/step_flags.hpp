#pragma once

#include "game_flags.hpp"

namespace surefoot::bench {

/// The flags of `surefoot-lab bench step`, which hands them on to `surefoot-bench`.
struct StepFlags {
    cli::LevelFlags level;
    cli::ProfileFlags profile;
    int ticks = 600;
    bool alone = false;
    bool json = false;

    void declare(cli::Flags flags) {
        level.declare(flags);
        profile.declare(flags);
        flags.add("--ticks", ticks, 1, 100'000, "How many ticks to time");
        flags.add("--alone", alone, "Leaves out the other controllers");
        flags.add("--json", json, "Prints one JSON object");
    }
};

} // namespace surefoot::bench
