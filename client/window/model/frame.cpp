#include "model/frame.hpp"

#include <algorithm>

namespace surefoot {

std::string_view RawFrame::name(PlayerId player) const {
    if (client != nullptr) {
        return client->name(player);
    }
    return std::ranges::binary_search(recording->players(), player)
               ? std::string_view(recording->name(player))
               : std::string_view();
}

namespace window {

void follow(RawFrame& frame, PlayerId player) {
    const auto chosen = std::ranges::find(frame.players, player, &RawPlayer::id);
    if (chosen != frame.players.end()) {
        chosen->own = true;
        std::rotate(frame.players.begin(), chosen, chosen + 1);
    }
}

PlayerId next_player(std::span<const PlayerId> players, PlayerId from, int places) {
    if (players.empty()) {
        return PlayerId::none;
    }
    const auto found = std::ranges::find(players, from);
    if (found == players.end()) {
        return players.front();
    }
    const auto count = std::ssize(players);
    return *(players.begin() + ((found - players.begin() + places) % count + count) % count);
}

Look watchers_look(const RawFrame& frame, Controls& controls) {
    if (frame.own() != nullptr && !controls.captured()) {
        controls.set_view(frame.own()->figure.yaw, frame.own()->figure.pitch);
    }
    return {controls.yaw(), controls.pitch()};
}

} // namespace window
} // namespace surefoot
