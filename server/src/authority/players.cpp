#include "authority/players.hpp"

#include <cassert>

namespace surefoot::detail {
namespace {

template <class Key>
std::optional<Slot> look_up(const std::unordered_map<Key, Slot>& slots, Key key) {
    const auto found = slots.find(key);
    return found == slots.end() ? std::nullopt : std::optional(found->second);
}

} // namespace

Players::Players(std::size_t slots)
    : connections(slots), timelines(slots), viewers(slots), players_(slots), slots_(slots) {
    joined_.reserve(slots);
}

std::optional<Slot> Players::add(std::string name, std::optional<PeerId> peer) {
    Slot slot = 0;
    while (players_.find(slot) != nullptr) {
        ++slot;
    }
    if (slot == slots_) {
        return std::nullopt;
    }
    used_slots_ = std::max<std::size_t>(used_slots_, slot + 1U);
    by_id_[players_.emplace(slot, Player{PlayerId{ids_given_++}, std::move(name)}).id] = slot;
    if (peer) {
        connections.emplace(slot, ClientConnection{*peer});
        by_peer_[*peer] = slot;
    }
    return slot;
}

void Players::mark_joined(Slot slot) {
    Player& player = players_[slot];
    player.joined = true;
    joined_.insert(std::ranges::upper_bound(joined_, player.id), player.id);
}

void Players::remove(Slot slot) {
    std::erase(joined_, players_[slot].id);
    by_id_.erase(players_[slot].id);
    if (const ClientConnection* connection = connections.find(slot)) {
        by_peer_.erase(connection->peer);
    }
    viewers.erase(slot);
    timelines.erase(slot);
    connections.erase(slot);
    players_.erase(slot);
}

std::optional<Slot> Players::find(PlayerId id) const { return look_up(by_id_, id); }

std::optional<Slot> Players::find(PeerId peer) const { return look_up(by_peer_, peer); }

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
        assert(player.joined == (timelines.find(slot) != nullptr));
        assert(player.is_playing == (connection == nullptr || !connection->load_deadline));
        assert((viewers.find(slot) != nullptr) == (connection != nullptr && player.is_playing));
    });
    assert(present == by_id_.size() && have_joined == joined_.size());
    assert(std::ranges::is_sorted(joined_));
#endif
}

} // namespace surefoot::detail
