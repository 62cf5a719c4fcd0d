#include "measure/freshness.hpp"
#include "measure/remote_error.hpp"
#include "measure/snapshot_loss.hpp"
#include "report/figures.hpp"
#include "scenario/rules.hpp"
#include "sim/lab_setup.hpp"
#include "sim/shooter.hpp"

#include <surefoot/wanderer.hpp>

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
          wanderer(setup.scenario.seed, setup.tick_rate, index),
          frame_seconds(1 / random.between(lowest_frame_rate, highest_frame_rate)),
          next_frame(from_seconds(random.between(0, joining_spread_seconds))) {}

    Transport& transport;
    Random random;
    Wanderer wanderer;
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
          remote_error_(tally_.remote_error_m, remembered_seconds * setup.tick_rate),
          freshness_(tally_.nearest_fresh, remembered_seconds * setup.tick_rate),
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
        for (Seat& seat : seats_) {
            seat.bot->count_outcome();
            if (seat.final) {
                tally_.counted.final.push_back(*seat.final);
            }
        }
        server_->record({});
        Report report = tally_.report();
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
        server_ = setup_.game.make_server(
            network_.server(), setup_.level, options,
            [this](const ConfirmedTick& tick, const Body& body) { confirmed(tick, body); });
        call_first(server_->on_tick, [this](Tick tick) { ticked(tick); });
    }

    void add_seat(int index, const std::shared_ptr<LevelCache>& level_cache) {
        const Scenario& scenario = setup_.scenario;
        Seat& seat = seats_.emplace_back(network_.add_client(links_.link()), setup_, index);
        if (setup_.options.shots) {
            seat.shooter.emplace(setup_.game, tally_, Random(scenario.seed, index));
        }
        const auto pilot = [this, &seat, index](Tick tick, void* input) {
            setup_.game.bot({index, tick, seat.wanderer.next()}, seat.bot->raw_predicted(), input);
            if (seat.shooter) {
                seat.shooter->fire(*seat.bot, tick, input);
            }
        };
        const auto prepare = [this](int bot, ClientCore& client) {
            client.switches = setup_.options.switches;
            if (setup_.options.prepare_client) {
                setup_.options.prepare_client(bot, client);
            }
        };
        Bot& bot = seat.bot.emplace(*setup_.game.info, seat.transport,
                                    BotSetup{index, DriftingClock::of(scenario, index), level_cache,
                                             pilot, last_tick_, prepare},
                                    tally_);
        call_first(bot.on_snapshot, [this, &bot](Tick tick, std::span<const PlayerId> updated) {
            snapshot_loss_.received(tick);
            if (bot.is_measured()) {
                freshness_.received(bot.id(), tick, updated);
            }
        });
        agenda_.emplace(seat.next_frame, index);
    }

    void play() {
        const Time end = from_seconds(setup_.scenario.seconds);
        const Time span = std::max(shortest_span, end / most_spans + Time(1));
        while (now_ < end) {
            run_until(std::min(now_ + span, end));
            tally_.end_span(now_);
            snapshot_loss_.end_span(now_, server_->tick(), server_->stats().snapshots);
            if (setup_.options.on_progress) {
                setup_.options.on_progress(to_seconds(now_) / to_seconds(end));
            }
        }
    }

    /// The bots now stand still. Each one's run ends on the tick that it has predicted once all
    /// are at rest, and the link then carries on until the server has confirmed that tick.
    void drain() {
        links_.end_outages();
        apply_link();
        run_while(longest_drain,
                  [this](const Seat& seat) { return seat.bot->confirmed_tick() <= last_tick_; });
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
            network_.set_link(seat.transport, links_.link());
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
            seat_of_[bot.id()] = &seat;
        }
        if (!was_measured && bot.is_measured()) {
            // The server's counters cover everyone, so they count once the last one has warmed up.
            tally_.exact_snapshots = {};
        }
        if (seat.shooter) {
            seat.shooter->aim(bot, now_);
        }
        if (now_ >= seat.next_frame) {
            seat.next_frame =
                now_ + from_seconds(seat.frame_seconds * seat.random.between(0.9, 1.1));
            draw_frame(seat);
        }
        const bool playing = bot.phase() == ClientPhase::playing;
        agenda_.emplace(playing ? sooner(seat.next_frame, bot.tick_due()) : seat.next_frame, index);
    }

    void draw_frame(Seat& seat) {
        Bot& bot = *seat.bot;
        if (bot.phase() != ClientPhase::playing || !bot.is_measured()) {
            return;
        }
        const Sight sight = bot.sight();
        const double ticks_to_next = TickTime(server_->tick() + 1).ticks - sight.others.ticks;
        tally_.remote_delay_ms.add(ticks_to_next * 1000 / setup_.tick_rate -
                                   to_milliseconds(server_->next_tick_time() - now_));
        if (seat.random.chance(compared_clients / setup_.scenario.players)) {
            for (const RawRemote& remote : bot.raw_remotes()) {
                if (server_->has_player(remote.id)) {
                    remote_error_.drawn(remote.id, setup_.game.info->body(remote.state), sight,
                                        *bot.world());
                }
            }
        }
    }

    void ticked(Tick tick) {
        std::vector<Freshness::Place> places;
        places.reserve(server_->players().size());
        for (const PlayerId player : server_->players()) {
            places.push_back({player, setup_.game.body(*server_, player).position - Position{}});
        }
        freshness_.ticked(tick, std::move(places));

        const ServerStats& stats = server_->stats();
        if (tally_.counted.player_ticks > 0 && tick <= last_tick_) {
            tally_.exact_snapshots.add(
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
        tally_.counted.presses_run += std::popcount(tick.presses);
        tally_.provisional.add(tick.was_provisional || tick.guessed ? 1 : 0);
        if (!tick.guessed) {
            tally_.input_wait_ms.add(to_milliseconds(std::max(tick.input_wait, Time{})));
        }
        if (seat.shooter) {
            seat.shooter->confirmed(*server_, tick);
        }
    }

    const LabSetup& setup_;
    Tally tally_;
    SimulatedNetwork network_;
    LinkSchedule links_;
    RemoteError remote_error_;
    Freshness freshness_;
    SnapshotLoss snapshot_loss_;
    Tick last_tick_;
    std::deque<Seat> seats_;
    std::unordered_map<PlayerId, Seat*> seat_of_;
    std::shared_ptr<ServerCore> server_;
    ServerStats last_stats_;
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
