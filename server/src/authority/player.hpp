#pragma once

#include "authority/course.hpp"
#include "authority/interest.hpp"
#include "game/prefetch.hpp"

#include <unordered_map>

namespace surefoot::detail {

/// One client's stream of snapshots, for one level.
struct Viewer {
    SnapshotWriter snapshots;
    Interest interest;
    std::optional<InputTiming> timing{};
};

struct Player {
    PlayerId id = PlayerId::none;
    Slot slot = 0;
    std::string name;
    /// Nothing for a character that the server drives.
    std::optional<PeerId> peer;
    /// The game has been told of them.
    bool joined = false;
    /// Why they are being removed, at the next moment that no hook is running.
    std::optional<std::string> leaving{};

    /// While they load the level: when their time is up, and how much of it has been sent.
    std::optional<Time> load_deadline{};
    std::optional<std::size_t> level_bytes_sent{};

    /// Null until they first have a body. It stands still while they load another level.
    std::unique_ptr<Course> course{};
    std::unique_ptr<Viewer> viewer{};
    /// Gains the snapshot rate each tick, and pays the tick rate for each snapshot.
    int snapshot_credit = 0;
    /// The serial of the profile that was last recorded.
    std::uint64_t recorded_profile = 0;

    [[nodiscard]] bool is_playing() const { return course && !load_deadline; }
};

/// The players of a server, by slot, id and peer.
class Players {
public:
    explicit Players(int max_players) : slots_(static_cast<std::size_t>(max_players)) {
        joined_.reserve(slots_.size());
    }

    /// Null if the server is full.
    Player* add(std::string name, std::optional<PeerId> peer);
    void mark_joined(Player& player);
    void remove(Player& player);

    [[nodiscard]] Player* find(PlayerId id) const;
    [[nodiscard]] Player* find(PeerId peer) const;
    [[nodiscard]] Player* at(std::size_t slot) const {
        return slot < used_slots_ ? slots_[slot].get() : nullptr;
    }
    [[nodiscard]] std::span<const PlayerId> joined() const { return joined_; }

    [[nodiscard]] int clients() const { return static_cast<int>(by_peer_.size()); }

    /// `visit` may add players, and remove the one that it is given.
    template <class Visit> void for_each(Visit visit) const {
        for (std::size_t slot = 0; slot < used_slots_; ++slot) {
            prefetch_after(slot);
            if (slots_[slot]) {
                visit(*slots_[slot]);
            }
        }
    }

private:
    void prefetch_after(std::size_t slot) const {
        if (const Player* player = at(slot + 3)) {
            prefetch_object(*player);
        }
        if (const Player* player = at(slot + 2); player != nullptr && player->course) {
            prefetch_object(*player->course);
        }
    }

    std::vector<std::unique_ptr<Player>> slots_;
    std::size_t used_slots_ = 0;
    std::unordered_map<PlayerId, Player*> by_id_;
    std::unordered_map<PeerId, Player*> by_peer_;
    std::vector<PlayerId> joined_;
    std::uint32_t ids_given_ = 0;
};

} // namespace surefoot::detail
