#pragma once

#include "authority/scene.hpp"
#include "game/prefetch.hpp"
#include "wire/snapshot.hpp"

#include <surefoot/server.hpp>

namespace surefoot::detail {

/// How many seats a client's view has: some more than it can see, for those who are leaving.
Seat seat_count(const ServerOptions& options);

/// What all of a server's views share: the rules, and room to work in.
struct Audience {
    Audience(const Scene& in_scene, const ServerOptions& in_options,
             const std::function<bool(PlayerId, PlayerId)>& in_may_see);

    const Scene& scene;
    const ServerOptions& options;
    const std::function<bool(PlayerId, PlayerId)>& may_see;
    /// A distance or a priority in the high half, and a slot or a seat in the low one.
    std::vector<std::uint64_t> ranking;
    std::vector<bool> wanted;
    std::vector<std::pair<Seat, Baselines>> entries;
    /// How many clients there are.
    int viewers = 1;
};

/// Whom one client sees, and which of them each snapshot has room for.
class Interest {
public:
    Interest(const ServerOptions& options, Slot viewer);

    /// Adds departures and the most urgent players to a snapshot that has been begun.
    void write(Audience& audience, SnapshotWriter& snapshot);

    void prefetch_seats() const { prefetch_all(seats_); }

private:
    enum class Use : std::uint8_t { free, taken, leaving };
    struct Occupant {
        /// Bit N is set if the snapshot N before this one had this news.
        std::uint64_t sent = 0;
        PlayerId player = PlayerId::none;
        Slot slot = 0;
        /// Snapshots since it was last sent.
        std::uint8_t waited = 0;
        Use use = Use::free;
    };

    void rank_neighbours(Audience& audience);
    void choose_view(Audience& audience);
    void age_seats(const Scene& scene, std::uint64_t acknowledged);
    void mark_urgent(Audience& audience, std::uint64_t acknowledged);
    void list_entries(Audience& audience, const SnapshotWriter& snapshot) const;

    Slot viewer_;
    /// Without the free ones at the end.
    std::vector<Occupant> seats_;
    int snapshots_to_refresh_ = 0;
    /// In centimetres: how far the last search had to look, and how far the nearest few reach.
    float search_radius_ = 1000;
    float near_radius_ = 0;
    float bytes_per_player_ = 5;
};

} // namespace surefoot::detail
