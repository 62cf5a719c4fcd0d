#include "authority/checked_options.hpp"

#include "game/require.hpp"
#include "wire/messages.hpp"
#include "wire/snapshot.hpp"

namespace surefoot::detail {

ServerOptions checked(ServerOptions options, int tick_rate) {
    using namespace std::chrono_literals;
    require(options.max_players >= 1 && options.max_players <= max_players,
            "the number of players must be from 1 to " + std::to_string(max_players));
    require(options.max_spectators >= 0 &&
                options.max_spectators <= max_players - options.max_players,
            "players and spectators together must be at most " + std::to_string(max_players));
    require(options.snapshot_rate >= 1, "the snapshot rate must be at least 1");
    require(options.grace >= 0s && options.grace <= 1s, "the grace time must be from 0 to 1000 ms");
    require(options.stall_allowance >= 0s && options.stall_allowance <= max_allowance_seconds * 1s,
            "the stall allowance must be from 0 to 5000 ms");
    require(options.rejoin_time >= 0s && options.rejoin_time <= 1h,
            "the time to rejoin must be from 0 to 3600 s");
    require(options.max_rewind >= 0s && options.max_rewind <= 2s,
            "the longest rewind must be from 0 to 2000 ms");
    require(options.snapshot_budget_bytes >= 64 && options.snapshot_budget_bytes <= 800,
            "the snapshot budget must be from 64 to 800 bytes");
    require(options.max_visible >= 1 && options.max_visible <= max_visible,
            "the number of visible players must be from 1 to " + std::to_string(max_visible));
    require(options.max_updates_per_second >= 1, "the updates a second must be at least 1");
    require(options.view_distance > 0, "the view distance must be above 0");
    require(options.first_tick >= Tick{} && options.first_tick.number < max_tick / 2,
            "the first tick must be from 0 to 2^43");
    options.snapshot_rate = std::min(options.snapshot_rate, tick_rate);
    options.view_distance = std::min(options.view_distance, 1e6F);
    return options;
}

} // namespace surefoot::detail
