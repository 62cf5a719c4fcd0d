#pragma once

// What a scenario may hold.

#include "link/link_settings.hpp"

#include <surefoot/scenario.hpp>

namespace surefoot::detail {

inline constexpr int max_lab_players = 4000;
inline constexpr double min_run_seconds = 0.001;
inline constexpr double max_run_seconds = 30 * 24 * 3600;
inline constexpr double max_drift_percent = 90;
inline constexpr std::size_t max_phases = 10'000;

/// The words for each `BotStyle`.
inline const std::vector<std::string> bot_styles{"wander", "duel"};

/// Where a phase holds one of `link_keys`.
std::optional<double> Phase::*in_phase(const LinkKey& key);

/// Throws `BadInput` for any setting out of range.
void check_scenario(const Scenario& scenario);

} // namespace surefoot::detail
