#pragma once

#include "measure/freshness.hpp"
#include "measure/remote_error.hpp"
#include "measure/snapshot_loss.hpp"
#include "scenario/link_schedule.hpp"
#include "sim/bot_seat.hpp"

#include <deque>
#include <unordered_map>
#include <vector>

namespace surefoot::detail {

/// Measures what no bot can by itself, because it takes both ends of a simulation. A figure that
/// belongs to one bot goes to its tally.
class Observer {
public:
    /// Puts itself in front of the server's hooks. Ticks after `last_tick` do not count.
    Observer(const LabSetup& setup, const LinkSchedule& links, ServerCore& server, Tick last_tick);
    Observer(const Observer&) = delete;
    Observer& operator=(const Observer&) = delete;

    void joined(BotSeat& seat) { seat_of_[seat.bot->client().id()] = &seat; }
    /// One more bot has begun to be measured.
    void warmed_up();
    void received(Bot& bot, Tick tick, std::span<const PlayerId> updated);
    void draw_frame(BotSeat& seat, Time now);
    /// Adds a point to the timeline.
    void end_span(Time now, std::deque<BotSeat>& seats);
    /// Call it once the link has drained.
    void fill_in(Report& report) const;

private:
    void compare_remotes(Bot& bot, const Sight& sight);
    void ticked(Tick tick);
    void confirmed(const ConfirmedTick& tick, const Body& body);

    const LabSetup& setup_;
    const LinkSchedule& links_;
    const ServerCore& server_;
    Tick last_tick_;
    RemoteError remote_error_;
    Freshness freshness_;
    SnapshotLoss snapshot_loss_;
    std::unordered_map<PlayerId, BotSeat*> seat_of_;
    ServerStats last_stats_;
    bool is_measuring_ = false;
    Mean exact_snapshots_;
    Sums span_start_;
    std::vector<TimelinePoint> timeline_;
};

} // namespace surefoot::detail
