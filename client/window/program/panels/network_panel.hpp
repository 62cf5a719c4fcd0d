#pragma once

#include "model/link_history.hpp"
#include "model/live_game.hpp"

#include <surefoot/link.hpp>

namespace surefoot::window {

/// Graphs, the simulated link, the netcode's switches and the last desync. Returns whether the
/// player changed the link.
bool draw_network_panel(bool& open, Link& link, LiveGame& game, const LinkHistory& history,
                        Time now);

} // namespace surefoot::window
