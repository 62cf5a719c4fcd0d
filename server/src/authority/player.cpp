#include "authority/player.hpp"

namespace surefoot::detail {

Player* Players::add(std::string name, std::optional<PeerId> peer) {
    const auto vacancy = std::find(slots_.begin(), slots_.end(), nullptr);
    if (vacancy == slots_.end()) {
        return nullptr;
    }
    const auto slot = static_cast<Slot>(vacancy - slots_.begin());
    *vacancy =
        std::make_unique<Player>(Player{PlayerId{ids_given_++}, slot, std::move(name), peer});
    used_slots_ = std::max<std::size_t>(used_slots_, slot + 1U);
    Player* player = vacancy->get();
    by_id_[player->id] = player;
    if (peer) {
        by_peer_[*peer] = player;
    }
    return player;
}

void Players::mark_joined(Player& player) {
    player.joined = true;
    joined_.insert(std::upper_bound(joined_.begin(), joined_.end(), player.id), player.id);
}

void Players::remove(Player& player) {
    std::erase(joined_, player.id);
    by_id_.erase(player.id);
    if (player.peer) {
        by_peer_.erase(*player.peer);
    }
    slots_[player.slot].reset();
}

Player* Players::find(PlayerId id) const {
    const auto found = by_id_.find(id);
    return found == by_id_.end() ? nullptr : found->second;
}

Player* Players::find(PeerId peer) const {
    const auto found = by_peer_.find(peer);
    return found == by_peer_.end() ? nullptr : found->second;
}

} // namespace surefoot::detail
