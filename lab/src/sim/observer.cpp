#include "sim/observer.hpp"

#include <algorithm>
#include <bit>

namespace surefoot::detail {
namespace {

/// Comparing every frame of every client would cost the square of the players.
constexpr double compared_clients = 8;
/// Longer than a client survives without a snapshot.
constexpr TickCount remembered_seconds = 12;

} // namespace

Observer::Observer(const LabSetup& setup, const LinkSchedule& links, ServerCore& server,
                   Tick last_tick)
    : setup_(setup), links_(links), server_(server), last_tick_(last_tick),
      remote_error_(remembered_seconds * setup.tick_rate),
      freshness_(remembered_seconds * setup.tick_rate) {
    call_first(server.on_raw_confirmed,
               [this](const ConfirmedTick& tick, const void* /*input*/, const void* state) {
                   confirmed(tick, setup_.game.info->body(state));
               });
    call_first(server.on_tick, [this](Tick tick) { ticked(tick); });
}

// The server's counters cover everyone, so they count once the last one has warmed up.
void Observer::warmed_up() {
    exact_snapshots_ = {};
    is_measuring_ = true;
}

void Observer::received(Bot& bot, Tick tick, std::span<const PlayerId> updated) {
    snapshot_loss_.received(tick);
    if (bot.is_measured()) {
        freshness_.received(bot.client().id(), tick, updated, bot.tally().nearest_fresh);
    }
}

void Observer::end_span(Time now, std::deque<BotSeat>& seats) {
    Sums sums;
    for (BotSeat& seat : seats) {
        sums.add(seat.bot->tally());
    }
    if (sums.down_bytes.weight > span_start_.down_bytes.weight) {
        timeline_.push_back(sums.since(span_start_, now));
        span_start_ = sums;
    }
    snapshot_loss_.end_span(now, server_.tick(), server_.stats().snapshots);
}

void Observer::draw_frame(BotSeat& seat, Time now) {
    Bot& bot = *seat.bot;
    if (!bot.is_playing() || !bot.is_measured()) {
        return;
    }
    Tally& tally = bot.tally();
    const Sight sight = bot.client().sight();
    const double ticks_to_next = TickTime(server_.tick() + 1).ticks - sight.others.ticks;
    tally.remote_delay_ms.add(ticks_to_next * 1000 / setup_.tick_rate -
                              to_milliseconds(server_.next_tick_time() - now));
    if (seat.random.chance(compared_clients / setup_.scenario.players)) {
        compare_remotes(bot, sight);
    }
}

void Observer::compare_remotes(Bot& bot, const Sight& sight) {
    Tally& tally = bot.tally();
    const std::span<const RawRemote> remotes = bot.client().raw_remotes();
    tally.remotes_in_view.add(static_cast<double>(remotes.size()));
    const bool is_spared = links_.is_spared(bot.index());
    for (const RawRemote& remote : remotes) {
        if (server_.has_player(remote.id)) {
            const auto other = is_spared ? seat_of_.find(remote.id) : seat_of_.end();
            const bool both_spared =
                other != seat_of_.end() && links_.is_spared(other->second->bot->index());
            remote_error_.drawn(
                remote.id, setup_.game.info->body(remote.state), sight, *bot.client().world(),
                {&tally.remote_error_m, both_spared ? &tally.clean_remote_error_m : nullptr});
        }
    }
}

void Observer::ticked(Tick tick) {
    std::vector<Freshness::Place> places;
    places.reserve(server_.players().size());
    for (const PlayerId player : server_.players()) {
        places.push_back(
            {player, setup_.game.info->body(server_.raw_state(player)).position - Position{}});
    }
    freshness_.ticked(tick, std::move(places));

    const ServerStats& stats = server_.stats();
    if (is_measuring_ && tick <= last_tick_) {
        exact_snapshots_.add(
            static_cast<double>(stats.exact_snapshots - last_stats_.exact_snapshots),
            static_cast<double>(stats.snapshots - last_stats_.snapshots));
    }
    last_stats_ = stats;
}

void Observer::confirmed(const ConfirmedTick& tick, const Body& body) {
    remote_error_.confirmed(tick.player, tick.tick, body);
    const auto found = seat_of_.find(tick.player);
    if (found == seat_of_.end()) {
        return;
    }
    BotSeat& seat = *found->second;
    if (seat.final && tick.tick <= seat.final->predicted_tick) {
        seat.final->server = body.position;
        seat.final->server_tick = tick.tick;
    }
    if (!seat.bot->measures(tick.tick)) {
        return;
    }
    Tally& tally = seat.bot->tally();
    tally.counted.presses_run += std::popcount(tick.presses);
    tally.provisional.add(tick.was_provisional || tick.guessed ? 1 : 0);
    if (!tick.guessed) {
        tally.input_wait_ms.add(to_milliseconds(std::max(tick.input_wait, Time{})));
    }
    if (seat.shooter) {
        seat.shooter->confirmed(server_, tick, tally);
    }
}

void Observer::fill_in(Report& report) const {
    report.exact_snapshot_share = exact_snapshots_.value();
    report.timeline = timeline_;
    snapshot_loss_.fill_in(report.timeline);
}

} // namespace surefoot::detail
