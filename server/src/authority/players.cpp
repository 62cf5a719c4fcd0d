#include "authority/players.hpp"

#include <cassert>

namespace surefoot::detail {

Players::Players(const ServerOptions& options)
    : connections(slot_count(options)), timelines(slot_count(options)),
      viewers(slot_count(options)), players_(slot_count(options)),
      room_for_players_(options.max_players), room_for_spectators_(options.max_spectators) {
    joined_.reserve(options.max_players);
}

std::optional<Slot> Players::add(std::string name, std::optional<PeerId> peer, bool is_spectator) {
    int& room = is_spectator ? room_for_spectators_ : room_for_players_;
    if (room == 0) {
        return std::nullopt;
    }
    --room;
    Slot slot = 0;
    while (players_.find(slot) != nullptr) {
        ++slot;
    }
    used_slots_ = std::max<std::size_t>(used_slots_, slot + 1U);
    const PlayerId id{ids_given_++};
    players_.emplace(slot, Player{.id = id, .name = std::move(name), .is_spectator = is_spectator});
    by_id_.set(id, slot);
    if (peer) {
        connections.emplace(slot, ClientConnection{*peer});
        by_peer_.set(*peer, slot);
    }
    return slot;
}

void Players::mark_joined(Slot slot) {
    Player& player = players_[slot];
    player.joined = true;
    std::vector<PlayerId>& list = player.is_spectator ? spectators_ : joined_;
    list.insert(std::ranges::upper_bound(list, player.id), player.id);
}

void Players::reconnect(Slot slot, PeerId peer) {
    by_peer_.erase(connections[slot].peer);
    by_peer_.set(peer, slot);
    connections.emplace(slot, ClientConnection{peer});
}

void Players::remove(Slot slot) {
    const bool is_spectator = players_[slot].is_spectator;
    ++(is_spectator ? room_for_spectators_ : room_for_players_);
    std::erase(is_spectator ? spectators_ : joined_, players_[slot].id);
    by_id_.erase(players_[slot].id);
    if (const ClientConnection* connection = connections.find(slot)) {
        by_peer_.erase(connection->peer);
    }
    viewers.erase(slot);
    timelines.erase(slot);
    connections.erase(slot);
    players_.erase(slot);
}

void Players::check_invariants() const {
#ifndef NDEBUG
    std::size_t present = 0;
    std::size_t have_joined = 0;
    for_each([&](Slot slot) {
        const Player& player = players_[slot];
        const ClientConnection* connection = connections.find(slot);
        ++present;
        have_joined += player.joined ? 1 : 0;
        assert(find(player.id) == slot);
        assert(connection == nullptr || find(connection->peer) == slot);
        assert((player.joined && !player.is_spectator) == (timelines.find(slot) != nullptr));
        assert(player.is_playing || (connection != nullptr && connection->load_deadline));
        assert((viewers.find(slot) != nullptr) ==
               (connection != nullptr && !connection->load_deadline && !connection->away));
    });
    assert(present == by_id_.size() && have_joined == joined_.size() + spectators_.size());
    assert(std::ranges::is_sorted(joined_));
#endif
}

} // namespace surefoot::detail
