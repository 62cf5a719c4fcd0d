#pragma once

#include "interest/budget.hpp"
#include "interest/known_entities.hpp"
#include "interest/priority.hpp"
#include "interest/relevance.hpp"
#include "interest/seats.hpp"
#include "objects/news.hpp"

namespace surefoot::detail {

/// What one client sees of one level, and its stream of snapshots.
class Viewer {
public:
    Viewer(const GameInfo& game, const InterestContext& context, Epoch epoch, Tick now);

    /// Takes in what an input packet says about the snapshots and the clock.
    void hear(const InputPacket& packet, const InputTiming& timing);
    /// Queues one of its own player's commands.
    void tell(const CommandNotice& command);
    /// Queues what it may see of a tick's news, and notes which entities have changed.
    void tell(const InterestContext& context, const Viewpoint& viewpoint, const News& news);
    /// The memory that its unacknowledged notices take.
    [[nodiscard]] std::size_t backlog() const {
        return notices_[command_lane].backlog() + notices_[world_lane].backlog();
    }
    /// Chooses whom to send, and writes a snapshot. `state` is the owner's confirmed one.
    std::optional<Bytes> write(InterestContext& context, const Viewpoint& viewpoint,
                               OwnerReport report, const void* state, std::span<std::byte> out);

    [[nodiscard]] const Seats& seats() const { return seats_; }
    [[nodiscard]] const Priority& priority() const { return priority_; }
    [[nodiscard]] const SnapshotWriter& snapshots() const { return snapshots_; }

private:
    /// Whether an event, a launch or an impact is for this client.
    bool takes(const InterestContext& context, const Viewpoint& viewpoint, const News::Item& item);
    [[nodiscard]] bool is_in_scope(const InterestContext& context, const Viewpoint& viewpoint,
                                   const EventScope& scope) const;
    void write_players(InterestContext& context, const Viewpoint& viewpoint, int bytes);

    // What an input packet changes comes first, where `fetch_for_inputs` looks for it.
    std::optional<InputTiming> timing_;
    SnapshotWriter snapshots_;
    int snapshots_to_search_ = 0;
    Relevance relevance_;
    Budget budget_;
    Priority priority_;
    Seats seats_;
    std::array<NoticeSender, notice_lanes> notices_;
    KnownEntities entities_;
    /// By handle, whether the client draws a flight, and so must hear of its impact.
    std::vector<bool> flights_;
};

} // namespace surefoot::detail
