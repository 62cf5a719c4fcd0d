#include "swarm.hpp"

#include "bots/bot.hpp"
#include "character_access.hpp"
#include "game/hash.hpp"
#include "huge_heap.hpp"
#include "os/signals.hpp"
#include "report/figures.hpp"
#include "scenario/link_schedule.hpp"
#include "steady_clock.hpp"

#include <algorithm>
#include <deque>

namespace surefoot::lab_program {
namespace {

using namespace std::chrono_literals;
using detail::Bot;

constexpr Time batch_period = 1ms;
/// Spreads the handshakes, which are the dearest thing that a server does.
constexpr Time join_period = 1ms;
/// Or a slow pass would let in a crowd, whose joining makes the next pass slower still.
constexpr int max_joins_per_pass = 8;
/// While joining, and while an impaired link may be holding datagrams back.
constexpr Time poll_period = 2ms;
constexpr Time longest_sleep = 100ms;
/// For the body to land and the server to confirm it.
constexpr TickCount seconds_after_script = 3;
/// Drawing the others costs as much as many ticks, so it is done only now and then.
constexpr Time look_period = 2s;
constexpr auto token_lifetime = 10min;

bool delays(const Link& link) {
    return std::max({link.rtt_ms, link.jitter_ms, link.up_delay_ms, link.down_delay_ms,
                     link.up_jitter_ms, link.down_jitter_ms, link.up_kbit_s, link.down_kbit_s}) > 0;
}

UdpClientOptions connection(const SwarmOptions& options, int index,
                            const detail::LinkSchedule& links, Time now) {
    UdpClientOptions made{.address = options.address, .link = links.link(index)};
    made.timeline = links.timeline(index, now);
    made.record_link = index == 0 && options.on_link_recorded;
    made.seed = detail::Hash().add(options.scenario.seed).add(index).value();
    if (options.key) {
        made.token = make_token(*options.key, detail::bot_name(index),
                                std::chrono::system_clock::now() + token_lifetime);
    }
    return made;
}

/// One bot with its socket and its inputs.
class Member {
public:
    Member(const SwarmOptions& options, int index, const UdpClientOptions& connection,
           const std::shared_ptr<LevelCache>& level_cache)
        : udp(connection),
          bot(options.program->game(), options.scenario, udp, {index, level_cache, pilot(options)}),
          follows_time(connection.timeline.trace || !connection.timeline.stalls.empty() ||
                       connection.record_link),
          options_(options) {}

    [[nodiscard]] bool has_finished_script() const {
        return script_ticks_ >=
               std::ssize(options_.script) + seconds_after_script * bot.tick_rate();
    }

    UdpClient udp;
    Bot bot;
    /// Whether it must be polled often whatever its `Link`.
    bool follows_time;
    Time next_look{};

private:
    PilotInfo pilot(const SwarmOptions& options) {
        if (options.script.empty()) {
            return options.pilot;
        }
        return {[this](const BotTurn& turn, ClientCore& client, void* input) {
            const void* state = client.raw_predicted();
            if (const std::optional<CharacterInput> controls = recite(turn.tick, state)) {
                options_.program->raw_steer(*controls, state, input);
            }
        }};
    }

    /// The script starts with the first tick that is measured, when the clock has settled. Until
    /// then a character keeps facing its way, and any other body gets the default input.
    std::optional<CharacterInput> recite(Tick tick, const void* state) {
        CharacterInput still;
        if (!bot.measures(tick)) {
            const CharacterState* character =
                detail::CharacterAccess::state(*options_.program, state);
            if (character == nullptr) {
                return std::nullopt;
            }
            still.set_view(character->yaw);
            return still;
        }
        const std::vector<CharacterInput>& script = options_.script;
        const TickCount row = script_ticks_++;
        if (row < std::ssize(script)) {
            return script[row];
        }
        still.set_view(script.back().yaw(), script.back().pitch());
        return still;
    }

    const SwarmOptions& options_;
    TickCount script_ticks_ = 0;
};

class Swarm {
public:
    explicit Swarm(const SwarmOptions& options) : options_(options), links_(options.scenario) {}

    Report run() {
        const double seconds = options_.scenario.seconds;
        bool interrupted = false;
        do {
            const Time start = now();
            follow_phases(start);
            admit(start);
            const Time due = update_those_due();
            interrupted = !options_.carry_on(to_seconds(start) / seconds);
            os::sleep_for(std::max(due, start + batch_period) - now());
        } while (!interrupted && !is_done() && to_seconds(now()) < seconds);
        return finish(interrupted);
    }

private:
    [[nodiscard]] Time now() const { return cli::steady_now() - options_.launch; }
    [[nodiscard]] int waiting() const {
        return options_.scenario.players - static_cast<int>(members_.size());
    }

    void follow_phases(Time time) {
        if (links_.advance(time)) {
            for (Member& member : members_) {
                member.udp.set_link(links_.link(member.bot.index()));
            }
        }
    }

    /// The first bot fetches the level for all.
    void admit(Time time) {
        if (!members_.empty() && !members_.front().bot.has_joined()) {
            next_join_ = time + join_period;
        }
        next_join_ = std::max(next_join_, time - (max_joins_per_pass - 1) * join_period);
        for (; waiting() > 0 && (members_.empty() || next_join_ <= time);
             next_join_ += join_period) {
            const int index = static_cast<int>(members_.size());
            members_.emplace_back(options_, index, connection(options_, index, links_, time),
                                  level_cache_);
            due_.push_back(time);
            if (members_.size() == 1) {
                break;
            }
        }
    }

    /// Returns when there is more to do.
    Time update_those_due() {
        Time time = now();
        Time soonest = time + (waiting() > 0 ? join_period : longest_sleep);
        for (std::size_t index = 0; index < due_.size(); ++index) {
            if (due_[index] <= time) {
                time = now();
                due_[index] = update(members_[index], time);
            }
            soonest = std::min(soonest, due_[index]);
        }
        return soonest;
    }

    Time update(Member& member, Time time) {
        Bot& bot = member.bot;
        bot.update(time);
        if (bot.has_ended()) {
            ++ended_;
            return Time::max();
        }
        if (!bot.is_playing()) {
            return time + poll_period;
        }
        if (bot.is_measured() && time >= member.next_look) {
            // Drawing costs more than playing, so a crowd gets no more samples than a hundred do.
            member.next_look = time + look_period * std::max(1, options_.scenario.players / 100);
            bot.tally().remotes_in_view.add(static_cast<double>(bot.client().raw_remotes().size()));
        }
        const bool holds_datagrams = member.follows_time || delays(links_.link(bot.index()));
        return std::min(bot.tick_due(), time + (holds_datagrams ? poll_period : longest_sleep));
    }

    [[nodiscard]] bool is_done() const {
        const auto has_finished = [](const Member& member) {
            return member.bot.has_ended() || member.has_finished_script();
        };
        return ended_ == members_.size() ||
               (options_.ends_with_script && waiting() == 0 &&
                std::all_of(members_.begin(), members_.end(), has_finished));
    }

    /// A bot that was still joining when the user stopped the run has not failed.
    Report finish(bool interrupted) {
        detail::ReportBuilder builder;
        for (Member& member : members_) {
            Bot& bot = member.bot;
            if (bot.has_joined() || bot.has_ended() || !interrupted) {
                bot.count_outcome();
            }
            if (bot.has_joined()) {
                bot.tally().counted.final.push_back(bot.positions());
            }
            builder.add(bot.client().id(), bot.tally());
            member.udp.set_link({}); // or the farewell would still be on its way when we exit
            bot.client().disconnect();
        }
        if (options_.on_link_recorded) {
            options_.on_link_recorded(members_.front().udp);
        }
        Report report = builder.report();
        if (waiting() > 0 && !interrupted && report.lost_bots.empty()) {
            report.lost_bots.push_back("the run ended before " + std::to_string(waiting()) +
                                       " of the bots could join");
        }
        report.misses = missed_limits(report, options_.scenario.limits, detail::Source::bots);
        return report;
    }

    const SwarmOptions& options_;
    detail::LinkSchedule links_;
    std::shared_ptr<LevelCache> level_cache_ =
        std::make_shared<LevelCache>(LevelCache{.loads_in_background = true});
    std::deque<Member> members_;
    /// Kept apart from the members, so that looking for the few that are due reads little memory.
    std::vector<Time> due_;
    Time next_join_{};
    std::size_t ended_ = 0;
};

} // namespace

Report run_swarm(const SwarmOptions& options) {
    cli::prefer_huge_heap(options.scenario.players, std::size_t{600} * 1024);
    return Swarm(options).run();
}

} // namespace surefoot::lab_program
