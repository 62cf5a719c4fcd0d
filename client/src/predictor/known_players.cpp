#include "predictor/known_players.hpp"

#include "game/require.hpp"

#include <algorithm>

namespace surefoot::detail {

void KnownPlayers::hear(const Roster& roster, Time now) {
    for (const Roster::Entry& entry : roster.entries) {
        if (entry.name) {
            entries_[entry.player] = entry;
        } else {
            departed_.emplace_back(entry.player, now);
        }
    }
    require(entries_.size() <= max_announced && departed_.size() <= max_announced,
            "it has too many players");
}

void KnownPlayers::forget_gone_by(Time time, ProfileSchedule* profiles) {
    std::erase_if(departed_, [&](const auto& departure) {
        const auto& [player, when] = departure;
        if (when > time) {
            return false;
        }
        entries_.erase(player);
        if (profiles != nullptr) {
            profiles->forget_player(player);
        }
        return true;
    });
}

std::string_view KnownPlayers::name(PlayerId player) const {
    const auto found = entries_.find(player);
    if (found == entries_.end()) {
        return {};
    }
    const std::optional<std::string>& known = found->second.name;
    return known ? std::string_view(*known) : std::string_view();
}

bool KnownPlayers::is_spectator(PlayerId player) const {
    const auto found = entries_.find(player);
    return found != entries_.end() && found->second.is_spectator;
}

std::vector<PlayerId> KnownPlayers::present() const {
    std::vector<PlayerId> players;
    for (const auto& named : entries_) {
        if (std::ranges::none_of(departed_,
                                 [&](const auto& gone) { return gone.first == named.first; })) {
            players.push_back(named.first);
        }
    }
    std::ranges::sort(players);
    return players;
}

} // namespace surefoot::detail
