#include "report/figures.hpp"
#include "scenario/link_schedule.hpp"
#include "sim/observer.hpp"

#include <algorithm>
#include <deque>
#include <queue>

namespace surefoot::detail {
namespace {

using namespace std::chrono_literals;

constexpr Time server_poll_period = 1ms;
constexpr Time longest_drain = 15s;
/// A body that rides a platform or bounces on a pad never comes to rest.
constexpr Time longest_settling = 3s;
constexpr Time drain_step = 100ms;
constexpr Time shortest_span = 200ms;
constexpr int most_spans = 400;

class Simulation {
public:
    explicit Simulation(const LabSetup& setup)
        : setup_(setup), network_(setup.scenario.seed), links_(setup.scenario),
          last_tick_(setup.options.server.first_tick + setup.ticks), server_(start_server()),
          observer_(setup, links_, *server_, last_tick_) {
        const auto level_cache = std::make_shared<LevelCache>(LevelCache{setup.level});
        for (int index = 0; index < setup.scenario.players; ++index) {
            add_seat(index, level_cache);
        }
    }

    Report run() {
        play();
        drain();
        ReportBuilder builder;
        for (BotSeat& seat : seats_) {
            seat.bot->count_outcome();
            if (seat.final) {
                seat.bot->tally().counted.final.push_back(*seat.final);
            }
            builder.add(seat.bot->client().id(), seat.bot->tally());
        }
        server_->record({});
        Report report = builder.report();
        observer_.fill_in(report);
        if (setup_.options.counters) {
            report.game = setup_.options.counters();
        }
        report.misses = missed_limits(report, setup_.scenario.limits, Source::simulation);
        return report;
    }

private:
    /// When a seat is next updated.
    using Appointment = std::pair<Time, std::size_t>;

    std::unique_ptr<ServerCore> start_server() {
        ServerOptions options = setup_.options.server;
        options.max_players = std::max(options.max_players, setup_.scenario.players);
        return setup_.game.make_server(network_.server(), setup_.level, options);
    }

    void add_seat(int index, const std::shared_ptr<LevelCache>& level_cache) {
        const Scenario& scenario = setup_.scenario;
        BotSeat& seat = seats_.emplace_back(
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
            observer_.received(*seat.bot, tick, updated);
        };
        seat.bot.emplace(*setup_.game.info, scenario, seat.transport, std::move(bot));
        agenda_.emplace(seat.next_frame, index);
    }

    void play() {
        const Time end = from_seconds(setup_.scenario.seconds);
        const Time span = std::max(shortest_span, end / most_spans + Time(1));
        while (now_ < end) {
            run_until(std::min(now_ + span, end));
            observer_.end_span(now_, seats_);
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
        run_while(longest_drain, [this](const BotSeat& seat) {
            return seat.bot->client().confirmed_tick() <= last_tick_;
        });
        run_while(longest_settling, [](const BotSeat& seat) {
            const FinalPosition now = seat.bot->positions();
            return now.predicted != now.server;
        });
        for (BotSeat& seat : seats_) {
            if (seat.bot->has_joined()) {
                seat.final = seat.bot->positions();
            }
        }
        run_while(longest_drain, [this](const BotSeat& seat) {
            return seat.final && server_->has_player(seat.final->player) &&
                   server_->confirmed_tick(seat.final->player) < seat.final->predicted_tick;
        });
    }

    template <class IsBusy> void run_while(Time at_most, IsBusy is_busy) {
        const Time end = now_ + at_most;
        const auto waits = [&](const BotSeat& seat) {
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
        for (const BotSeat& seat : seats_) {
            network_.set_link(seat.transport, links_.link(seat.bot->index()));
        }
    }

    void update_seat(std::size_t index) {
        BotSeat& seat = seats_[index];
        Bot& bot = *seat.bot;
        const bool had_joined = bot.has_joined();
        const bool was_measured = bot.is_measured();
        bot.update(now_);
        if (bot.has_ended()) {
            return;
        }
        if (!had_joined && bot.has_joined()) {
            observer_.joined(seat);
        }
        if (!was_measured && bot.is_measured()) {
            observer_.warmed_up();
        }
        if (seat.shooter) {
            seat.shooter->aim(bot, now_);
        }
        if (now_ >= seat.next_frame) {
            seat.next_frame =
                now_ + from_seconds(seat.frame_seconds * seat.random.between(0.9, 1.1));
            observer_.draw_frame(seat, now_);
        }
        agenda_.emplace(
            bot.is_playing() ? sooner(seat.next_frame, bot.tick_due()) : seat.next_frame, index);
    }

    const LabSetup& setup_;
    SimulatedNetwork network_;
    LinkSchedule links_;
    Tick last_tick_;
    std::deque<BotSeat> seats_;
    std::unique_ptr<ServerCore> server_;
    Observer observer_;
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
