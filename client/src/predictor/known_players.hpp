#pragma once

#include "predictor/joined_game.hpp"

#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

namespace surefoot::detail {

/// The client's copy of the roster. A player who has gone keeps a name while it may still be drawn.
class KnownPlayers {
public:
    /// Throws `BadInput` if the server names too many.
    void hear(const Roster& roster, Time now);
    /// Forgets those who had gone by `time`, and their own profiles if there is a schedule.
    void forget_gone_by(Time time, ProfileSchedule* profiles);

    /// Empty for a stranger.
    [[nodiscard]] std::string_view name(PlayerId player) const;
    [[nodiscard]] bool is_spectator(PlayerId player) const;
    /// In order of id.
    [[nodiscard]] std::vector<PlayerId> present() const;

private:
    std::unordered_map<PlayerId, Roster::Entry> entries_;
    std::vector<std::pair<PlayerId, Time>> departed_;
};

} // namespace surefoot::detail
