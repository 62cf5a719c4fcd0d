#include "measure/freshness.hpp"
#include "measure/remote_error.hpp"
#include "measure/snapshot_loss.hpp"
#include "report/figures.hpp"
#include "scenario/link_schedule.hpp"
#include "sim/lab_setup.hpp"
#include "sim/shooter.hpp"

#include <algorithm>
#include <bit>
#include <queue>
#include <unordered_map>

namespace surefoot::detail {
namespace {

using namespace std::chrono_literals;

constexpr Time server_poll_period = 1ms;
constexpr double joining_spread_seconds = 0.1;
constexpr double lowest_frame_rate = 60;
constexpr double highest_frame_rate = 144;
/// Comparing every frame of every client would cost the square of the players.
constexpr double compared_clients = 8;
/// Longer than a client survives without a snapshot.
constexpr TickCount remembered_seconds = 12;
constexpr Time longest_drain = 15s;
/// A body that rides a platform or bounces on a pad never comes to rest.
constexpr Time longest_settling = 3s;
constexpr Time drain_step = 100ms;
constexpr Time shortest_span = 200ms;
constexpr int most_spans = 400;

/// A bot with the machine that it runs on.
struct Seat {
    Seat(Transport& its_transport, const LabSetup& setup, int index)
        : transport(its_transport),
          random(Hash().add("seat").add(setup.scenario.seed).value(), index),
          frame_seconds(1 / random.between(lowest_frame_rate, highest_frame_rate)),
          next_frame(from_seconds(random.between(0, joining_spread_seconds))) {}

    Transport& transport;
    Random random;
    double frame_seconds;
    Time next_frame;
    std::optional<Shooter> shooter;
    std::optional<Bot> bot;
    /// Set when its run has ended.
    std::optional<FinalPosition> final;
};

class Simulation {
public:
    explicit Simulation(const LabSetup& setup)
        : setup_(setup), network_(setup.scenario.seed), links_(setup.scenario),
          remote_error_(remembered_seconds * setup.tick_rate),
          freshness_(remembered_seconds * setup.tick_rate),
          last_tick_(setup.options.server.first_tick + setup.ticks) {
        start_server();
        const auto level_cache = std::make_shared<LevelCache>(LevelCache{setup.level});
        for (int index = 0; index < setup.scenario.players; ++index) {
            add_seat(index, level_cache);
        }
    }

    Report run() {
        play();
        drain();
        ReportBuilder builder;
        for (Seat& seat : seats_) {
            seat.bot->count_outcome();
            if (seat.final) {
                seat.bot->tally().counted.final.push_back(*seat.final);
            }
            builder.add(seat.bot->client().id(), seat.bot->tally());
        }
        server_->record({});
        Report report = builder.report();
        report.exact_snapshot_share = exact_snapshots_.value();
        if (setup_.options.counters) {
            report.game = setup_.options.counters();
        }
        report.timeline = timeline_;
        snapshot_loss_.fill_in(report.timeline);
        report.misses = missed_limits(report, setup_.scenario.limits, Source::simulation);
        return report;
    }

private:
    /// When a seat is next updated.
    using Appointment = std::pair<Time, std::size_t>;

    void start_server() {
        ServerOptions options = setup_.options.server;
        options.max_players = std::max(options.max_players, setup_.scenario.players);
        server_ = setup_.game.make_server(network_.server(), setup_.level, options);
        call_first(server_->on_raw_confirmed,
                   [this](const ConfirmedTick& tick, const void* /*input*/, const void* state) {
                       confirmed(tick, setup_.game.info->body(state));
                   });
        call_first(server_->on_tick, [this](Tick tick) { ticked(tick); });
    }

    void add_seat(int index, const std::shared_ptr<LevelCache>& level_cache) {
        const Scenario& scenario = setup_.scenario;
        Seat& seat = seats_.emplace_back(
            network_.add_client(links_.link(index), links_.timeline(index)), setup_, index);
        BotSetup bot{index, level_cache, setup_.game.pilot, last_tick_};
        if (setup_.options.shots) {
            seat.shooter.emplace(setup_.game, Random(scenario.seed, index));
            bot.pilot.raw_play = [&seat, play = bot.pilot.raw_play](
                                     const BotTurn& turn, ClientCore& client, void* input) {
                play(turn, client, input);
                seat.shooter->fire(*seat.bot, turn.tick, input);
            };
        }
        bot.prepare = [this](int number, ClientCore& client) {
            client.switches = setup_.options.switches;
            if (setup_.options.prepare_client) {
                setup_.options.prepare_client(number, client);
            }
        };
        bot.on_snapshot = [this, &seat](Tick tick, std::span<const PlayerId> updated) {
            snapshot_loss_.received(tick);
            if (seat.bot->is_measured()) {
                freshness_.received(seat.bot->client().id(), tick, updated,
                                    seat.bot->tally().nearest_fresh);
            }
        };
        seat.bot.emplace(*setup_.game.info, scenario, seat.transport, std::move(bot));
        agenda_.emplace(seat.next_frame, index);
    }

    void play() {
        const Time end = from_seconds(setup_.scenario.seconds);
        const Time span = std::max(shortest_span, end / most_spans + Time(1));
        while (now_ < end) {
            run_until(std::min(now_ + span, end));
            end_span();
            if (setup_.options.on_progress) {
                setup_.options.on_progress(to_seconds(now_) / to_seconds(end));
            }
        }
    }

    void end_span() {
        Sums sums;
        for (Seat& seat : seats_) {
            sums.add(seat.bot->tally());
        }
        if (sums.down_bytes.weight > span_start_.down_bytes.weight) {
            timeline_.push_back(sums.since(span_start_, now_));
            span_start_ = sums;
        }
        snapshot_loss_.end_span(now_, server_->tick(), server_->stats().snapshots);
    }

    /// The bots now stand still. Each one's run ends on the tick that it has predicted once all
    /// are at rest, and the link then carries on until the server has confirmed that tick.
    void drain() {
        links_.end_outages();
        apply_link();
        run_while(longest_drain, [this](const Seat& seat) {
            return seat.bot->client().confirmed_tick() <= last_tick_;
        });
        run_while(longest_settling, [](const Seat& seat) {
            const FinalPosition now = seat.bot->positions();
            return now.predicted != now.server;
        });
        for (Seat& seat : seats_) {
            if (seat.bot->has_joined()) {
                seat.final = seat.bot->positions();
            }
        }
        run_while(longest_drain, [this](const Seat& seat) {
            return seat.final && server_->has_player(seat.final->player) &&
                   server_->confirmed_tick(seat.final->player) < seat.final->predicted_tick;
        });
    }

    template <class IsBusy> void run_while(Time at_most, IsBusy is_busy) {
        const Time end = now_ + at_most;
        const auto waits = [&](const Seat& seat) {
            return seat.bot->has_joined() && !seat.bot->has_ended() && is_busy(seat);
        };
        while (now_ < end && std::any_of(seats_.begin(), seats_.end(), waits)) {
            run_until(now_ + drain_step);
        }
    }

    void run_until(Time end) {
        while (true) {
            const Time seat_due = agenda_.empty() ? Time::max() : agenda_.top().first;
            now_ = std::min({end, server_due_, seat_due});
            if (now_ == end) {
                return;
            }
            network_.advance(now_);
            if (links_.advance(now_)) {
                apply_link();
            }
            if (now_ == server_due_) {
                server_->update(now_);
                server_due_ = sooner(now_ + server_poll_period, server_->next_tick_time());
            } else {
                const std::size_t index = agenda_.top().second;
                agenda_.pop();
                update_seat(index);
            }
        }
    }

    [[nodiscard]] Time sooner(Time regular, Time tick_due) const {
        return tick_due > now_ ? std::min(regular, tick_due) : regular;
    }

    void apply_link() {
        for (const Seat& seat : seats_) {
            network_.set_link(seat.transport, links_.link(seat.bot->index()));
        }
    }

    void update_seat(std::size_t index) {
        Seat& seat = seats_[index];
        Bot& bot = *seat.bot;
        const bool had_joined = bot.has_joined();
        const bool was_measured = bot.is_measured();
        bot.update(now_);
        if (bot.has_ended()) {
            return;
        }
        if (!had_joined && bot.has_joined()) {
            seat_of_[bot.client().id()] = &seat;
        }
        if (!was_measured && bot.is_measured()) {
            // The server's counters cover everyone, so they count once the last one has warmed up.
            exact_snapshots_ = {};
            is_measuring_ = true;
        }
        if (seat.shooter) {
            seat.shooter->aim(bot, now_);
        }
        if (now_ >= seat.next_frame) {
            seat.next_frame =
                now_ + from_seconds(seat.frame_seconds * seat.random.between(0.9, 1.1));
            draw_frame(seat);
        }
        agenda_.emplace(
            bot.is_playing() ? sooner(seat.next_frame, bot.tick_due()) : seat.next_frame, index);
    }

    void draw_frame(Seat& seat) {
        Bot& bot = *seat.bot;
        if (!bot.is_playing() || !bot.is_measured()) {
            return;
        }
        Tally& tally = bot.tally();
        const Sight sight = bot.client().sight();
        const double ticks_to_next = TickTime(server_->tick() + 1).ticks - sight.others.ticks;
        tally.remote_delay_ms.add(ticks_to_next * 1000 / setup_.tick_rate -
                                  to_milliseconds(server_->next_tick_time() - now_));
        if (seat.random.chance(compared_clients / setup_.scenario.players)) {
            compare_remotes(bot, sight);
        }
    }

    void compare_remotes(Bot& bot, const Sight& sight) {
        Tally& tally = bot.tally();
        const std::span<const RawRemote> remotes = bot.client().raw_remotes();
        tally.remotes_in_view.add(static_cast<double>(remotes.size()));
        const bool is_spared = links_.is_spared(bot.index());
        for (const RawRemote& remote : remotes) {
            if (server_->has_player(remote.id)) {
                const auto other = is_spared ? seat_of_.find(remote.id) : seat_of_.end();
                const bool both_spared =
                    other != seat_of_.end() && links_.is_spared(other->second->bot->index());
                remote_error_.drawn(
                    remote.id, setup_.game.info->body(remote.state), sight, *bot.client().world(),
                    {&tally.remote_error_m, both_spared ? &tally.clean_remote_error_m : nullptr});
            }
        }
    }

    void ticked(Tick tick) {
        std::vector<Freshness::Place> places;
        places.reserve(server_->players().size());
        for (const PlayerId player : server_->players()) {
            places.push_back(
                {player, setup_.game.info->body(server_->raw_state(player)).position - Position{}});
        }
        freshness_.ticked(tick, std::move(places));

        const ServerStats& stats = server_->stats();
        if (is_measuring_ && tick <= last_tick_) {
            exact_snapshots_.add(
                static_cast<double>(stats.exact_snapshots - last_stats_.exact_snapshots),
                static_cast<double>(stats.snapshots - last_stats_.snapshots));
        }
        last_stats_ = stats;
    }

    void confirmed(const ConfirmedTick& tick, const Body& body) {
        remote_error_.confirmed(tick.player, tick.tick, body);
        const auto found = seat_of_.find(tick.player);
        if (found == seat_of_.end()) {
            return;
        }
        Seat& seat = *found->second;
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
            seat.shooter->confirmed(*server_, tick, tally);
        }
    }

    const LabSetup& setup_;
    SimulatedNetwork network_;
    LinkSchedule links_;
    RemoteError remote_error_;
    Freshness freshness_;
    SnapshotLoss snapshot_loss_;
    Tick last_tick_;
    std::deque<Seat> seats_;
    std::unordered_map<PlayerId, Seat*> seat_of_;
    std::unique_ptr<ServerCore> server_;
    ServerStats last_stats_;
    bool is_measuring_ = false;
    Mean exact_snapshots_;
    Sums span_start_;
    std::vector<TimelinePoint> timeline_;
    std::priority_queue<Appointment, std::vector<Appointment>, std::greater<>> agenda_;
    Time server_due_{};
    Time now_{};
};

} // namespace

Report simulate(const LabGame& game, const LabOptions& options, const Scenario& scenario) {
    const LabSetup setup(game, options, scenario);
    return Simulation(setup).run();
}

} // namespace surefoot::detail
