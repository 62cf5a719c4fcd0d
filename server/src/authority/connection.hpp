#pragma once

#include "wire/messages.hpp"

#include <optional>
#include <vector>

namespace surefoot::detail {

/// The reliable side of one client, which lasts through changes of level.
struct ClientConnection {
    PeerId peer{};
    /// The number of the last `Welcome`, and the epoch that it gave.
    std::uint32_t welcome = 0;
    Epoch epoch{};

    /// While they load the level: when their time is up, and how much of it has been sent and
    /// has arrived.
    std::optional<Time> load_deadline{};
    std::optional<std::size_t> level_bytes_sent{};
    std::size_t level_bytes_arrived = 0;

    /// The announcements since the welcome that bear on this player's own steps: how many the
    /// confirmed state rests on, and the ticks of those that were sent after them.
    std::uint16_t announcements_in_force = 0;
    std::vector<Tick> announced_ticks{};

    Spectate spectating{};

    /// The peer has timed out, and its place is held.
    struct Away {
        Time until;
        std::string reason;
    };
    std::optional<Away> away{};

    /// Brings `announcements_in_force` up to a confirmed tick.
    void confirm_announcements(Tick confirmed) {
        auto end = announced_ticks.end();
        while (end != announced_ticks.begin() && *(end - 1) > confirmed) {
            --end;
        }
        announcements_in_force =
            static_cast<std::uint16_t>(announcements_in_force + (end - announced_ticks.begin()));
        announced_ticks.erase(announced_ticks.begin(), end);
    }
};

} // namespace surefoot::detail
