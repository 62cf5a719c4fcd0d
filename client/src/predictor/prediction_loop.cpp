#include "predictor/prediction_loop.hpp"

#include <surefoot/error.hpp>

#include <utility>

namespace surefoot::detail {
namespace {

/// Ticks that are due beyond this many, as after a stall, are guessed and not asked of the game.
constexpr double longest_frame_seconds = 0.167;

} // namespace

PredictionLoop::PredictionLoop(const JoinedGame& joined, const SnapshotReader& snapshots,
                               ClientCore& client, ClientStats& stats, HookCaller& hooks,
                               std::uint64_t& event_count, Time now)
    : joined_(joined), snapshots_(snapshots), client_(client), stats_(stats), hooks_(hooks),
      clock_(joined.world.tick_rate(), joined.welcome.snapshot_rate, snapshots.report().tick, now),
      prediction_(joined, snapshots, snapshots.report().confirmed, snapshots.exact_state(),
                  snapshots.report().exact.value_or(Disturbances{}).commands_applied, event_count),
      sender_(joined, clock_, prediction_, now), own_(joined.game, prediction_),
      remotes_(joined, snapshots), now_(now), last_heard_(now),
      counted_through_(snapshots.newest() - 1), input_(joined.game.input.defaults),
      drawn_(joined.game.state.defaults) {
    prediction_.skip_to(snapshots.report().tick);
}

void PredictionLoop::begin_update(Time now) {
    own_.let_fade(now - now_);
    now_ = now;
    clock_.set_now(now);
}

std::optional<Desync> PredictionLoop::hear_snapshot() {
    const OwnerReport& report = snapshots_.report();
    last_heard_ = now_;
    sender_.hear(report);
    clock_.count_snapshots(1, snapshots_.newest() -
                                  std::exchange(counted_through_, snapshots_.newest()));
    if (report.steady || !clock_.is_synchronized()) {
        arrival_ = std::max(arrival_.value_or(report.tick), report.tick);
        if (const auto sent =
                report.timing ? prediction_.sent_at(report.timing->tick) : std::nullopt) {
            clock_.input_arrived(report.timing->tick, *sent, report.timing->early,
                                 prediction_.tick());
        }
    }

    std::optional<Desync> desync;
    if (report.verified) {
        prediction_.verify(*report.verified);
    }
    if (report.exact) {
        own_.hide(clock_.sight().own, [&] {
            desync =
                prediction_.reconcile(report.confirmed, snapshots_.exact_state(), *report.exact);
        });
    }
    if (desync) {
        ++stats_.corrections;
        stats_.replayed_ticks += static_cast<std::uint64_t>(prediction_.tick() - desync->tick);
    }
    return desync;
}

void PredictionLoop::read_input(const RawInputSource& source) {
    const bool has_input = hooks_.run([&] {
        source(prediction_.tick() + 1, input_.data());
        if (!all_finite(joined_.game.input, input_.data())) {
            throw BadInput("the input for a tick holds a number that is not finite");
        }
    });
    if (!has_input) {
        std::memcpy(input_.data(), prediction_.input(prediction_.tick()), input_.size());
    }
}

bool PredictionLoop::run_due_ticks(const RawInputSource& source) {
    // Without news it stops, while it still remembers the ticks that the server has to confirm.
    const int tick_rate = joined_.world.tick_rate();
    const TickCount lead = std::min<TickCount>(
        prediction_.memory() - joined_.longest_wait() - 2,
        2 * tick_rate + joined_.welcome.allowance_ticks +
            std::llround(std::min(to_seconds(stats_.round_trip), 2.0) * tick_rate));
    const Tick start = prediction_.tick();
    const Tick end = std::min(start + clock_.ticks_due(start), snapshots_.frame(0)->tick + lead);
    if (end <= start) {
        return false;
    }
    const TickCount longest_frame = std::llround(longest_frame_seconds * tick_rate);
    const Tick guessed_through = clock_.is_synchronized() ? end - longest_frame : end;
    if (guessed_through > start) {
        own_.hide(clock_.sight().own, [&] { prediction_.skip_to(guessed_through); });
    }
    while (prediction_.tick() < end) {
        if (!joined_.is_spectator) {
            read_input(source);
        }
        own_.ticked(prediction_.advance(input_.data(), clock_.sight(),
                                        client_.switches.contact_prediction));
    }
    stats_.ticks += static_cast<std::uint64_t>(end - start);
    clock_.ran(end, end - start);
    return true;
}

void PredictionLoop::end_update(const RawInputSource& source, const NoticeAcks& notices,
                                const InputSender::Send& send) {
    // Only the newest counts: the others may have waited through a long frame.
    if (const std::optional<Tick> tick = std::exchange(arrival_, std::nullopt)) {
        clock_.snapshot_arrived(*tick);
    }
    if (run_due_ticks(source)) {
        prediction_.events().settle(prediction_.tick());
    }
    clock_.move_sight(prediction_.tick());
    remotes_drawn_with_.reset();
    clock_.describe(stats_);
    stats_.silence = now_ - last_heard_;
    sender_.update(now_, snapshots_.ack(), notices, send);
    stats_.stall = sender_.stall();
}

std::span<const RawRemote> PredictionLoop::draw_remotes() {
    const std::pair switches(client_.switches.smoothing, client_.switches.interpolation);
    if (std::exchange(remotes_drawn_with_, switches) != switches) {
        remotes_drawn_ = remotes_.draw(clock_.sight(), client_.switches);
    }
    return remotes_drawn_;
}

std::optional<Position> PredictionLoop::drawn_feet(PlayerId player) {
    if (player == joined_.welcome.player) {
        draw_own(drawn_.data());
        return joined_.game.body(drawn_.data()).position;
    }
    const std::span<const RawRemote> remotes = draw_remotes();
    const auto found = std::ranges::find(remotes, player, &RawRemote::id);
    return found == remotes.end() ? std::nullopt
                                  : std::optional(joined_.game.body(found->state).position);
}

void PredictionLoop::draw_own(void* state) const {
    if (client_.switches.prediction) {
        own_.draw(clock_.sight().own, client_.switches.smoothing, state);
    } else {
        std::memcpy(state, prediction_.confirmed_state(), joined_.game.state.defaults.size());
    }
}

} // namespace surefoot::detail
