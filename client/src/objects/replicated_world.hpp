#pragma once

#include "objects/drawn_flights.hpp"
#include "objects/remote_entities.hpp"
#include "wire/notice_stream.hpp"
#include "wire/snapshot_reader.hpp"

#include <deque>

namespace surefoot::detail {

/// What a client knows of one level besides its players. It takes in notices, and shows each once
/// and in order: at the drawn time, or on arrival if that is later.
class ReplicatedWorld {
public:
    ReplicatedWorld(JoinedGame& joined, Reporter report);

    /// Takes in the reader's last snapshot. Throws `BadInput` if it cannot be played.
    void hear(const SnapshotReader& snapshots, Tick drawn);
    [[nodiscard]] NoticeAcks acknowledgements(Sequence newest) const;
    /// Shows what has become due.
    void update(PredictionLoop& loop);

    [[nodiscard]] RemoteEntities& entities() { return entities_; }
    [[nodiscard]] DrawnFlights& flights() { return flights_; }

private:
    /// A notice that waits for the drawn time. An entity's id stands for its spawn.
    struct Due {
        Tick tick;
        std::variant<EntityId, RemovalNotice, EventNotice, LaunchId> what;
    };

    void take(const SpawnNotice& notice) { due_.push_back({notice.tick, entities_.hear(notice)}); }
    void take(const RemovalNotice& notice) { due_.push_back({notice.tick, notice}); }
    void take(const EventNotice& notice) { due_.push_back({notice.occurrence.tick, notice}); }
    void take(const LaunchNotice& notice);
    void take(const ImpactNotice& notice) { flights_.hear(notice); }

    JoinedGame& joined_;
    Reporter report_;
    std::array<NoticeReceiver, notice_lanes> notices_;
    std::deque<Due> due_;
    RemoteEntities entities_;
    DrawnFlights flights_;
};

} // namespace surefoot::detail
