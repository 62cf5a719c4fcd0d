#include "swarm.hpp"

#include "game/hash.hpp"
#include "game/prefetch.hpp"
#include "huge_heap.hpp"
#include "measure/bot.hpp"
#include "report/figures.hpp"
#include "scenario/rules.hpp"
#include "steady_clock.hpp"

#include <surefoot/udp.hpp>
#include <surefoot/wanderer.hpp>

#include <algorithm>
#include <deque>
#include <thread>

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
constexpr auto token_lifetime = 10min;

bool delays(const Link& link) { return link.rtt_ms > 0 || link.jitter_ms > 0; }

UdpClientOptions connection(const SwarmOptions& options, int index, const Link& link) {
    UdpClientOptions made{.address = options.address, .link = link};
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
    Member(const SwarmOptions& options, int index, const Link& link,
           const std::shared_ptr<LevelCache>& level_cache, detail::Tally& tally)
        : udp(connection(options, index, link)),
          bot(game_info<Character>(), udp,
              {index, detail::DriftingClock::of(options.scenario, index), level_cache,
               [this](Tick tick, void* input) {
                   detail::store(input, 0, options_.script.empty() ? wander() : recite(tick));
               }},
              tally),
          options_(options), index_(index) {}

    [[nodiscard]] bool has_finished_script() const {
        return script_ticks_ >=
               std::ssize(options_.script) + seconds_after_script * bot.tick_rate();
    }

    UdpClient udp;
    Bot bot;

private:
    CharacterInput wander() {
        if (!wanderer_) {
            wanderer_.emplace(options_.scenario.seed, bot.tick_rate(), index_);
        }
        return wanderer_->next();
    }

    /// The script starts with the first tick that is measured, when the clock has settled.
    CharacterInput recite(Tick tick) {
        CharacterInput still;
        if (!bot.measures(tick)) {
            still.set_view(static_cast<const CharacterState*>(bot.raw_predicted())->yaw);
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
    int index_;
    std::optional<Wanderer> wanderer_;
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
            std::this_thread::sleep_for(std::max(due, start + batch_period) - now());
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
                member.udp.set_link(links_.link());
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
            members_.emplace_back(options_, static_cast<int>(members_.size()), links_.link(),
                                  level_cache_, tally_);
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
                if (index + 1 < members_.size()) {
                    detail::prefetch_object(members_[index + 1]);
                }
                time = now();
                due_[index] = update(members_[index].bot, time);
            }
            soonest = std::min(soonest, due_[index]);
        }
        return soonest;
    }

    Time update(Bot& bot, Time time) {
        bot.update(time);
        if (bot.has_ended()) {
            ++ended_;
            return Time::max();
        }
        if (bot.phase() != ClientPhase::playing) {
            return time + poll_period;
        }
        return std::min(bot.tick_due(),
                        time + (delays(links_.link()) ? poll_period : longest_sleep));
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
        for (Member& member : members_) {
            Bot& bot = member.bot;
            if (bot.has_joined() || bot.has_ended() || !interrupted) {
                bot.count_outcome();
            }
            if (bot.has_joined()) {
                tally_.counted.final.push_back(bot.positions());
            }
            member.udp.set_link({}); // or the farewell would still be on its way when we exit
            bot.disconnect();
        }
        if (waiting() > 0 && !interrupted && tally_.counted.lost_bots.empty()) {
            tally_.counted.lost_bots.push_back("the run ended before " + std::to_string(waiting()) +
                                               " of the bots could join");
        }
        Report report = tally_.report();
        report.misses = missed_limits(report, options_.scenario.limits, detail::Source::bots);
        return report;
    }

    const SwarmOptions& options_;
    detail::LinkSchedule links_;
    detail::Tally tally_;
    std::shared_ptr<LevelCache> level_cache_ = std::make_shared<LevelCache>();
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
