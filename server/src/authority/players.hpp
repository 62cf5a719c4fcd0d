#pragma once

#include "authority/connection.hpp"
#include "authority/timeline.hpp"
#include "interest/viewer.hpp"

#include <unordered_map>

namespace surefoot::detail {

/// Who is in a slot.
struct Player {
    PlayerId id = PlayerId::none;
    std::string name;
    /// The game has been told of them.
    bool joined = false;
    /// Their timeline runs. It stands still while they load another level.
    bool is_playing = false;
    /// Why they are being removed, at the next moment that no hook is running.
    std::optional<std::string> leaving{};
};

/// One of a kind of thing for each slot, or none. Things never move, so a hook may add players
/// while the server holds on to another's.
template <class Thing> class BySlot {
public:
    explicit BySlot(std::size_t slots) : things_(slots) {}

    /// Null if the slot has none.
    [[nodiscard]] Thing* find(std::size_t slot) {
        return slot < things_.size() && things_[slot] ? &*things_[slot] : nullptr;
    }
    [[nodiscard]] const Thing* find(std::size_t slot) const {
        return slot < things_.size() && things_[slot] ? &*things_[slot] : nullptr;
    }
    [[nodiscard]] Thing& operator[](Slot slot) { return things_[slot].value(); }
    [[nodiscard]] const Thing& operator[](Slot slot) const { return things_[slot].value(); }

    template <class... Arguments> Thing& emplace(Slot slot, Arguments&&... arguments) {
        return things_[slot].emplace(std::forward<Arguments>(arguments)...);
    }
    void erase(Slot slot) { things_[slot].reset(); }

private:
    std::vector<std::optional<Thing>> things_;
};

/// Everyone on a server. Each has a slot, and in it any of a connection, a timeline and a viewer:
/// a character that the server drives has only a timeline.
class Players {
public:
    explicit Players(std::size_t slots);

    /// Nothing if every slot is taken.
    std::optional<Slot> add(std::string name, std::optional<PeerId> peer);
    void mark_joined(Slot slot);
    void remove(Slot slot);

    [[nodiscard]] std::optional<Slot> find(PlayerId id) const;
    [[nodiscard]] std::optional<Slot> find(PeerId peer) const;
    [[nodiscard]] Player& operator[](Slot slot) { return players_[slot]; }
    [[nodiscard]] const Player& operator[](Slot slot) const { return players_[slot]; }
    /// In order of id.
    [[nodiscard]] std::span<const PlayerId> joined() const { return joined_; }
    [[nodiscard]] int clients() const { return static_cast<int>(by_peer_.size()); }

    /// Calls `visit(slot)` for each that is taken. It may add players, and remove its own.
    template <class Visit> void for_each(Visit visit) const {
        for (Slot slot = 0; slot < used_slots_; ++slot) {
            if (players_.find(slot) != nullptr) {
                visit(slot);
            }
        }
    }

    /// Asserts that the arrays and the indices agree.
    void check_invariants() const;

    BySlot<ClientConnection> connections;
    BySlot<Timeline> timelines;
    BySlot<Viewer> viewers;

private:
    BySlot<Player> players_;
    std::size_t slots_;
    std::size_t used_slots_ = 0;
    std::unordered_map<PlayerId, Slot> by_id_;
    std::unordered_map<PeerId, Slot> by_peer_;
    std::vector<PlayerId> joined_;
    std::uint32_t ids_given_ = 0;
};

} // namespace surefoot::detail
