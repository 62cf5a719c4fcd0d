#pragma once

#include "authority/connection.hpp"
#include "authority/timeline.hpp"
#include "game/id_map.hpp"
#include "interest/viewer.hpp"

namespace surefoot::detail {

/// Who is in a slot.
struct Player {
    PlayerId id = PlayerId::none;
    std::string name;
    /// The game has been told of them.
    bool joined = false;
    /// They have entered this level. Until then any timeline of theirs stands still.
    bool is_playing = false;
    bool is_spectator = false;
    TeamId team = TeamId::none;
    /// Why they are being removed, at the next moment that no hook is running.
    std::optional<std::string> leaving{};
    /// Empty if they cannot come back.
    Blob rejoin_secret{};
    /// From a timeout until a new connection has loaded the level.
    bool is_away = false;
};

/// One of a kind of thing for each slot, or none. Things never move, so a hook may add players
/// while the server holds on to another's.
template <class Thing> class BySlot {
public:
    explicit BySlot(std::size_t slots) : things_(slots), is_taken_(slots) {}

    /// Null if the slot has none.
    [[nodiscard]] Thing* find(std::size_t slot) {
        return slot < is_taken_.size() && is_taken_[slot] != 0 ? &*things_[slot] : nullptr;
    }
    [[nodiscard]] const Thing* find(std::size_t slot) const {
        return slot < is_taken_.size() && is_taken_[slot] != 0 ? &*things_[slot] : nullptr;
    }
    [[nodiscard]] Thing& operator[](Slot slot) { return things_[slot].value(); }
    [[nodiscard]] const Thing& operator[](Slot slot) const { return things_[slot].value(); }

    /// Where a slot's thing would be, found without reading it. Empty past the last slot.
    [[nodiscard]] std::span<const std::optional<Thing>> memory_of(std::size_t slot) const {
        return slot < things_.size() ? std::span(things_).subspan(slot, 1)
                                     : std::span<const std::optional<Thing>>();
    }

    template <class... Arguments> Thing& emplace(Slot slot, Arguments&&... arguments) {
        erase(slot);
        Thing& thing = things_[slot].emplace(std::forward<Arguments>(arguments)...);
        is_taken_[slot] = 1;
        return thing;
    }
    void erase(Slot slot) {
        is_taken_[slot] = 0;
        things_[slot].reset();
    }

private:
    std::vector<std::optional<Thing>> things_;
    /// Apart from the things, so that asking does not fetch one.
    std::vector<std::uint8_t> is_taken_;
};

/// Everyone on a server. Each has a slot, and in it any of a connection, a timeline and a viewer:
/// a character that the server drives has only a timeline, and a spectator has none.
class Players {
public:
    explicit Players(const ServerOptions& options);

    /// Nothing if there are as many of that kind as the options allow.
    std::optional<Slot> add(std::string name, std::optional<PeerId> peer,
                            bool is_spectator = false);
    void mark_joined(Slot slot);
    /// Gives a player a fresh connection in place of the one that they have.
    void reconnect(Slot slot, PeerId peer);
    void remove(Slot slot);

    [[nodiscard]] std::optional<Slot> find(PlayerId id) const { return by_id_.find(id); }
    [[nodiscard]] std::optional<Slot> find(PeerId peer) const { return by_peer_.find(peer); }
    [[nodiscard]] Player& operator[](Slot slot) { return players_[slot]; }
    [[nodiscard]] const Player& operator[](Slot slot) const { return players_[slot]; }
    /// In order of id.
    [[nodiscard]] std::span<const PlayerId> joined() const { return joined_; }
    [[nodiscard]] std::span<const PlayerId> spectators() const { return spectators_; }
    /// Null unless that player is here with a body that runs.
    [[nodiscard]] Timeline* running_timeline(Slot slot) {
        return players_[slot].is_playing ? timelines.find(slot) : nullptr;
    }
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
    int room_for_players_;
    int room_for_spectators_;
    std::size_t used_slots_ = 0;
    IdMap<PlayerId, Slot> by_id_;
    IdMap<PeerId, Slot> by_peer_;
    std::vector<PlayerId> joined_;
    std::vector<PlayerId> spectators_;
    std::uint32_t ids_given_ = 0;
};

} // namespace surefoot::detail
