#pragma once

#include "link_flags.hpp"

#include <surefoot/scenario.hpp>

namespace surefoot::lab_program {

/// `--scenario`, and the flags that override it: the link's, `--drift`, `--outage` and `--bots`.
struct ScenarioFlags {
    std::string scenario;
    cli::LinkFlags link;
    double drift_percent = 0;
    std::vector<std::string> outages;
    std::string bots;

    void declare(cli::Flags flags);
    /// Its players and seconds are the file's, or the defaults.
    [[nodiscard]] Scenario load(const cli::Flags& flags) const;
};

} // namespace surefoot::lab_program
