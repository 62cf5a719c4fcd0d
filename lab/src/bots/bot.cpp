#include "bots/bot.hpp"

#include "game/random.hpp"

#include <algorithm>
#include <bit>
#include <utility>

namespace surefoot::detail {
namespace {

constexpr Time warm_up = std::chrono::seconds(2);
/// It takes one round trip, on any link that can be played on.
constexpr Time longest_synchronizing = std::chrono::seconds(5);

void stand_still(const ValueInfo& schema, void* input) {
    make_idle(schema, input);
    for (const FieldInfo& field : schema.fields) {
        if (field.buttons) {
            write_bits(field, input, 0);
        }
    }
}

} // namespace

DriftingClock DriftingClock::of(const Scenario& scenario, int bot) {
    const double place = scenario.players > 1 ? 1 - 2.0 * bot / (scenario.players - 1) : 1;
    Random random(Hash().add("clock").add(scenario.seed).value(), bot);
    return {1 + place * scenario.drift_percent / 100, from_seconds(random.between(0, 1000))};
}

Time DriftingClock::reading(Time now) const {
    return offset + std::chrono::round<Time>(now * rate);
}

Time DriftingClock::time_of(Time reading) const {
    return std::chrono::ceil<Time>((reading - offset) / rate) + Time(1);
}

std::string bot_name(int index) { return "bot-" + std::to_string(index); }

Bot::Bot(const GameInfo& game, const Scenario& scenario, Transport& transport, BotSetup setup)
    : game_(game), transport_(transport), scenario_(scenario),
      clock_(DriftingClock::of(scenario, setup.index)), setup_(std::move(setup)),
      input_(game.input.defaults) {
    const ClientOptions options{.name = bot_name(setup_.index), .level_cache = setup_.level_cache};
    client_ = setup_.pilot.make_client ? setup_.pilot.make_client(transport, options)
                                       : std::make_unique<ClientCore>(game, transport, options);
    if (setup_.prepare) {
        setup_.prepare(setup_.index, *client_);
    }
}

void Bot::update(Time now) {
    now_ = now;
    client_->raw_update(clock_.reading(now), [this](Tick tick, void* input) {
        choose_input(tick);
        std::copy(input_.begin(), input_.end(), static_cast<std::byte*>(input));
    });
    if (!joined_at_ && (client_->phase() == ClientPhase::synchronizing || is_playing())) {
        joined_at_ = now;
    }
    count_link();
}

void Bot::choose_input(Tick tick) {
    if (!first_measured_ && joined_at_ && now_ >= *joined_at_ + warm_up) {
        first_measured_ = tick;
    }
    if (measures(last_chosen_) && tick > last_chosen_) {
        tally_.counted.skipped_ticks += std::min(tick - 1, setup_.last_tick) - last_chosen_;
    }
    last_chosen_ = tick;
    const std::uint32_t held = buttons_of(game_.input, input_.data());
    if (tick <= setup_.last_tick) {
        take_turn(tick);
    } else {
        stand_still(game_.input, input_.data());
    }
    if (measures(tick)) {
        ++tally_.counted.player_ticks;
        tally_.player_seconds += 1.0 / tick_rate();
        tally_.counted.presses_sent +=
            std::popcount(buttons_of(game_.input, input_.data()) & ~held);
    }
}

void Bot::take_turn(Tick tick) {
    const bool is_first = !turns_;
    if (is_first) {
        turns_.emplace(scenario_, tick_rate(), setup_.index);
    }
    input_ = game_.input.defaults;
    setup_.pilot.raw_play(turns_->next(tick), *client_, input_.data());
    if (is_first) {
        watch_hooks();
    }
}

// After the pilot's first turn, on which it may set hooks of its own.
void Bot::watch_hooks() {
    call_first(client_->on_desync, [this](const Desync& desync) {
        if (measures(desync.tick)) {
            tally_.add_correction(desync);
        }
    });
    if (setup_.on_snapshot) {
        call_first(client_->on_snapshot, setup_.on_snapshot);
    }
}

void Bot::count_link() {
    const ClientStats& counters = client_->stats();
    const Reading next{now_, transport_.traffic(), counters.snapshots, counters.remote_updates,
                       is_measured()};
    if (last_.measured) {
        const auto since = [](std::uint64_t a, std::uint64_t b) {
            return static_cast<double>(a - b);
        };
        const double seconds = to_seconds(next.time - last_.time);
        tally_.down_bytes.add(since(next.traffic.bytes_received, last_.traffic.bytes_received),
                              seconds);
        tally_.up_bytes.add(since(next.traffic.bytes_sent, last_.traffic.bytes_sent), seconds);
        tally_.remote_updates.add(since(next.remote_updates, last_.remote_updates),
                                  since(next.snapshots, last_.snapshots));
        tally_.round_trip_ms.add(to_milliseconds(counters.round_trip));
    }
    last_ = next;
}

FinalPosition Bot::positions() const {
    return {client_->id(), game_.body(client_->raw_predicted()).position, client_->tick(),
            game_.body(client_->raw_confirmed()).position, client_->confirmed_tick()};
}

void Bot::count_outcome() {
    Report& counted = tally_.counted;
    if (!has_joined()) {
        counted.lost_bots.push_back(bot_name(setup_.index) + " could not join: " +
                                    (has_ended() ? client_->reason()
                                     : client_->phase() == ClientPhase::loading
                                         ? "the level had not arrived when the run ended"
                                         : "no answer from the server before the run ended"));
    } else if (has_ended()) {
        ++counted.drops;
        counted.lost_bots.push_back(bot_name(setup_.index) + " was dropped: " + client_->reason());
    } else {
        ++counted.players;
        if (!turns_ && now_ - *joined_at_ > longest_synchronizing) {
            counted.lost_bots.push_back(bot_name(setup_.index) +
                                        " never began to play: its round trip is longer than a "
                                        "client predicts ahead, or none of its inputs arrived");
        }
    }
}

} // namespace surefoot::detail
