#pragma once

#include "bots/turns.hpp"
#include "game/schema.hpp"
#include "measure/tally.hpp"

#include <limits>

namespace surefoot::detail {

/// Puts `first` in front of what a hook already does.
template <class... Arguments, class First>
void call_first(std::function<void(Arguments...)>& hook, First first) {
    hook = [first, second = std::move(hook)](Arguments... arguments) {
        first(arguments...);
        if (second) {
            second(arguments...);
        }
    };
}

/// A client's own clock, as a function of the true time.
struct DriftingClock {
    double rate = 1;
    Time offset{};

    /// The clock of one bot of a scenario.
    static DriftingClock of(const Scenario& scenario, int bot);

    [[nodiscard]] Time reading(Time now) const;
    /// The true time by which it shows `reading`.
    [[nodiscard]] Time time_of(Time reading) const;
};

struct BotSetup {
    int index = 0;
    std::shared_ptr<LevelCache> level_cache;
    /// The bot's own copy.
    PilotInfo pilot;
    /// After this tick it stands still, and is no longer measured.
    Tick last_tick{std::numeric_limits<std::int64_t>::max()};
    std::function<void(int bot, ClientCore&)> prepare{};
    /// Called as the client's hook is, whatever the pilot does with that.
    std::function<void(Tick, std::span<const PlayerId>)> on_snapshot{};
};

/// The name that a bot joins with.
std::string bot_name(int index);

/// A predicting client of any game, its pilot, and a tally of what it can measure by itself.
class Bot {
public:
    Bot(const GameInfo& game, const Scenario& scenario, Transport& transport, BotSetup setup);
    Bot(const Bot&) = delete;
    Bot& operator=(const Bot&) = delete;

    [[nodiscard]] ClientCore& client() const { return *client_; }
    [[nodiscard]] int index() const { return setup_.index; }
    [[nodiscard]] Tally& tally() { return tally_; }

    void update(Time now);
    /// The true time at which it needs `update` for its next tick, if it is playing.
    [[nodiscard]] Time tick_due() const { return clock_.time_of(client_->next_tick_time()); }

    /// Whether a tick counts: from two seconds after joining to the last tick.
    [[nodiscard]] bool measures(Tick tick) const {
        return first_measured_ && tick >= *first_measured_ && tick <= setup_.last_tick;
    }
    [[nodiscard]] bool is_measured() const { return !has_ended() && measures(client_->tick()); }
    [[nodiscard]] bool has_joined() const { return joined_at_.has_value(); }
    [[nodiscard]] bool has_ended() const {
        return client_->phase() == ClientPhase::refused ||
               client_->phase() == ClientPhase::disconnected;
    }
    [[nodiscard]] bool is_playing() const { return client_->phase() == ClientPhase::playing; }
    [[nodiscard]] int tick_rate() const {
        return game_.profile.tuning(client_->raw_profile()).tick_rate;
    }
    /// Its newest prediction, and the newest confirmed state that it has heard of.
    [[nodiscard]] FinalPosition positions() const;
    /// Adds to the tally whether it is still here, and if not, why.
    void count_outcome();

private:
    /// The counters as of the last update.
    struct Reading {
        Time time{};
        Traffic traffic;
        std::uint64_t snapshots = 0;
        std::uint64_t remote_updates = 0;
        bool measured = false;
    };

    void choose_input(Tick tick);
    void take_turn(Tick tick);
    void watch_hooks();
    void count_link();

    const GameInfo& game_;
    const Transport& transport_;
    const Scenario& scenario_;
    DriftingClock clock_;
    BotSetup setup_;
    std::unique_ptr<ClientCore> client_;
    /// Made when the server has said its tick rate.
    std::optional<BotTurns> turns_;
    Blob input_;
    Time now_{};
    std::optional<Time> joined_at_;
    std::optional<Tick> first_measured_;
    Tick last_chosen_{std::numeric_limits<std::int64_t>::min()};
    Reading last_;
    Tally tally_;
};

} // namespace surefoot::detail
