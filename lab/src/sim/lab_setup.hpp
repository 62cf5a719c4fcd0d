#pragma once

#include "game/schema.hpp"

#include <surefoot/lab.hpp>

namespace surefoot::detail {

/// A lab and a scenario that have been checked, with what follows from them.
struct LabSetup {
    /// Throws `BadInput`.
    LabSetup(const LabGame& in_game, const LabOptions& in_options, const Scenario& in_scenario);

    const LabGame& game;
    const LabOptions& options;
    const Scenario& scenario;
    std::shared_ptr<const Level> level;
    /// Prepared.
    Blob profile;
    int tick_rate = 0;
    /// The scenario's length.
    TickCount ticks = 0;
};

} // namespace surefoot::detail
