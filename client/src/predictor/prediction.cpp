#include "predictor/prediction.hpp"

#include <cassert>
#include <utility>

namespace surefoot::detail {

Prediction::Prediction(const JoinedGame& joined, const SnapshotReader& snapshots, Tick tick,
                       const void* state, std::uint16_t commands_applied,
                       std::uint64_t& event_count)
    : joined_(joined), neighbours_(joined, snapshots),
      records_(4 * joined.world.tick_rate() + 2 * joined.welcome.allowance_ticks),
      inputs_(memory(), joined.game.input.defaults.size()),
      states_(memory(), joined.game.state.defaults.size()), confirmed_(joined.game.state.defaults),
      guesser_(joined.game.input, tick, joined.welcome.grace_ticks, joined.world.tick_rate()),
      events_(std::max(2, joined.world.tick_rate() * 15 / 100), memory(), event_count) {
    restart(tick, state);
    records_.at(tick)->commands_applied = commands_applied;
    confirm(tick, state);
}

void Prediction::restart(Tick tick, const void* state) {
    std::memmove(states_.at(tick), state, confirmed_.size());
    const Record last = *records_.at(tick_);
    first_ = tick_ = tick;
    *records_.at(tick) = {.commands_claimed = last.commands_claimed,
                          .commands_applied = last.commands_applied};
    guesser_.guess(tick, inputs_.at(tick));
}

Prediction::Record& Prediction::next_record() {
    const CommandCount claimed = records_.at(tick_)->commands_claimed;
    return *records_.at(++tick_) = {.commands_claimed = claimed};
}

void Prediction::confirm(Tick tick, const void* state) {
    commands_confirmed_ = records_.at(tick)->commands_applied;
    confirmed_tick_ = tick;
    std::memcpy(confirmed_.data(), state, confirmed_.size());
}

Vec3 Prediction::run(Tick tick) {
    assert(tick > oldest() && tick <= tick_);
    std::byte* state = states_.at(tick);
    std::memcpy(state, states_.at(tick - 1), confirmed_.size());
    if (joined_.is_spectator) {
        return {};
    }
    Record& record = *records_.at(tick);
    const CommandCount before = records_.at(tick - 1)->commands_applied;
    record.commands_applied = joined_.commands.applied_after(tick, before, record.commands_claimed);
    Step step(joined_.world, tick, neighbours_.push(tick, record.contact, state), &cache_);
    run_tick(joined_.game, state, inputs_.at(tick), joined_.own_profile(tick),
             joined_.commands.between(before, record.commands_applied), step);
    record.pushed = step.push != Vec3{};
    for (const Event& event : step.events()) {
        events_.happened(tick, event);
    }
    return step.eased();
}

Vec3 Prediction::advance(const void* input, const Sight& sight, bool predict_contact) {
    const ValueInfo& schema = joined_.game.input;
    Record& record = next_record();
    record.commands_claimed = joined_.commands.count();
    if (SightLag::is_due(schema, input, inputs_.at(tick_ - 1), tick_, joined_.world.tick_rate())) {
        record.sight = SightLag::of(sight, tick_);
    }
    if (predict_contact) {
        record.contact = neighbours_.choose(tick_, sight.others);
    }
    std::memcpy(inputs_.at(tick_), input, schema.defaults.size());
    guesser_.remember(tick_, input);
    return run(tick_);
}

void Prediction::skip_to(Tick tick) {
    if (tick - tick_ > memory()) {
        // Too long to run. The server has guessed all of it, and will send the result.
        restart(tick - 1, state(tick_));
    }
    while (tick_ < tick) {
        const ContactLag lag = records_.at(tick_)->contact.lag;
        Record& record = next_record();
        if (lag != 0) {
            record.contact = neighbours_.choose(tick_, tick_ - lag);
        }
        guesser_.guess(tick_, inputs_.at(tick_));
        run(tick_);
    }
}

DesyncCause Prediction::cause(Tick tick, const Disturbances& disturbances) const {
    if (disturbances.command > confirmed_tick_) {
        return DesyncCause::server_action;
    }
    if (disturbances.guess > confirmed_tick_ || oldest() > confirmed_tick_) {
        return DesyncCause::late_input;
    }
    bool pushed = disturbances.push > confirmed_tick_;
    for (Tick earlier = confirmed_tick_ + 1; earlier <= tick; ++earlier) {
        pushed = pushed || records_.at(earlier)->pushed;
    }
    if (pushed) {
        return DesyncCause::contact;
    }
    const Announcements& announcements = joined_.announcements;
    const bool is_on_its_way =
        static_cast<std::int16_t>(disturbances.announcements - announcements.heard) > 0;
    return is_on_its_way || announcements.missed_through > confirmed_tick_
               ? DesyncCause::server_action
               : DesyncCause::nondeterminism;
}

std::optional<Desync> Prediction::reconcile(Tick tick, const void* state,
                                            const Disturbances& disturbances) {
    if (tick < std::max(confirmed_tick_, oldest())) {
        return std::nullopt;
    }
    skip_to(tick);
    const GameInfo& game = joined_.game;
    const FieldInfo* field = first_difference(game.state, states_.at(tick), state);
    const CommandCount commands = unwrap16(disturbances.commands_applied, joined_.commands.count());
    const bool has_same_commands =
        std::exchange(records_.at(tick)->commands_applied, commands) == commands;
    if (field == nullptr) {
        confirm(tick, state);
        // Commands that changed nothing yet were applied elsewhere, so the ticks since may differ.
        if (!has_same_commands) {
            events_.doubt_after(tick);
            replay_after(tick);
        }
        return std::nullopt;
    }
    Desync desync{tick, field->name, field->read(states_.at(tick)), field->read(state),
                  cause(tick, disturbances)};

    const Tick doubted_after = std::max(confirmed_tick_, disturbances.events_after);
    events_.doubt_after(doubted_after);
    for (const auto& [when, event] :
         std::span(disturbances.events).first(disturbances.event_count)) {
        if (when > doubted_after) {
            events_.happened(when, event);
        }
    }
    const Body before = game.body(states_.at(tick_));
    confirm(tick, state);
    std::memcpy(states_.at(tick), state, confirmed_.size());
    replay_after(tick);
    const Body& after = game.body(states_.at(tick_));
    desync.distance = length(after.position - before.position);
    desync.teleported = after.teleports != before.teleports;
    return desync;
}

void Prediction::replay_after(Tick tick) {
    for (Tick replayed = tick + 1; replayed <= tick_; ++replayed) {
        run(replayed);
    }
}

void Prediction::verify(Tick tick) {
    // A replay may have changed the state since its hash was sent.
    if (tick > confirmed_tick_ && sent_at(tick) &&
        records_.at(tick)->sent_hash == joined_.hash.of(states_.at(tick), tick)) {
        confirm(tick, states_.at(tick));
    }
}

std::optional<Time> Prediction::sent_at(Tick tick) const {
    return tick >= oldest() && tick <= tick_ ? records_.at(tick)->sent_at : std::nullopt;
}

void Prediction::stamp(InputPacket& packet, Time now) {
    Record& newest = *records_.at(tick_);
    packet.first_copy = !newest.sent_at;
    if (packet.first_copy) {
        newest.sent_at = now;
        newest.sent_hash = joined_.hash.of(states_.at(tick_), tick_);
    }
    packet.state_hash = newest.sent_hash;
}

void Prediction::fill(InputPacket& packet, Tick newest, TickCount count) const {
    packet.newest = static_cast<std::uint16_t>(newest.number);
    packet.has_command_counts = records_.at(newest)->commands_claimed > commands_confirmed_;
    packet.count = static_cast<unsigned>(std::max<TickCount>(
        1, std::min<TickCount>({count, newest - oldest(), InputPacket::max_inputs})));
    for (unsigned age = 0; age < packet.count; ++age) {
        const Record& record = *records_.at(newest - age);
        std::memcpy(packet.input(age), inputs_.at(newest - age), packet.input_size());
        packet.sights[age] = record.sight;
        packet.command_counts[age] = static_cast<std::uint16_t>(record.commands_claimed);
        packet.contact_lags[age] = record.contact.lag;
    }
}

} // namespace surefoot::detail
