#include "authority/timeline.hpp"

#include <cassert>
#include <utility>

namespace surefoot::detail {

Timeline::Timeline(const StepContext& context, TimelineArrays& arrays, Slot slot, PlayerId player,
                   Tick now, const Spawn& spawn)
    : context_(context), arrays_(arrays), slot_(slot), player_(player), tick_(now),
      confirmed_tick_(now), confirmed_(arrays.confirmed(slot)),
      provisional_(arrays.provisional(slot)),
      allowance_(context.allowance, context.world.tick_rate()),
      guesser_(context.game.input, now, context.grace, context.world.tick_rate()),
      unpushed_(context.allowance + 2 * max_contact_lag(context.world.tick_rate()),
                context.world.tick_rate()),
      reconciliation_(now, context.world.tick_rate()) {
    for (Tick tick = now; tick < now + arrays.ticks(); ++tick) {
        arrays.pending(tick, slot) = {};
    }
    Step step(context.world, now, {}, &cache_);
    context.game.spawn(confirmed_.data(), spawn, context.profiles.at(player, now), step);
    constexpr std::size_t usual_orders = 4;
    orders_.reserve(usual_orders);
    order_ticks_.reserve(usual_orders);
    due_.reserve(usual_orders);
}

PendingTick& Timeline::pending(Tick tick) {
    PendingTick& entry = arrays_.pending(tick, slot_);
    if (entry.tick != tick) {
        entry = {tick};
    }
    return entry;
}

bool Timeline::has_input(Tick tick) const {
    const PendingTick& entry = arrays_.pending(tick, slot_);
    return entry.tick == tick && entry.has_input;
}

void Timeline::receive(const InputPacket& packet, Tick newest, Time wait) {
    const Time tick_length = context_.time_of(1);
    for (unsigned age = 0; age < packet.count && newest - age > confirmed_tick_; ++age) {
        const Tick tick = newest - age;
        if (tick - confirmed_tick_ >= arrays_.ticks()) {
            continue;
        }
        PendingTick& entry = pending(tick);
        if (age == 0 && packet.first_copy) {
            entry.client_hash = packet.state_hash;
        }
        if (!entry.has_input) {
            entry.has_input = true;
            entry.input_wait = std::max(Time{}, wait - age * tick_length);
            entry.sight = packet.sights[age];
            if (packet.has_command_counts) {
                entry.command_count = packet.command_counts[age];
            }
            entry.contact_lag = packet.contact_lags[age];
            std::memcpy(arrays_.input(tick, slot_), packet.input(age), packet.input_size());
            provisional_is_stale_ = provisional_is_stale_ || tick <= tick_;
        }
    }
    inputs_through_ = inputs_through();
    while (has_input(inputs_through_ + 1)) {
        ++inputs_through_;
    }
}

void Timeline::drive(const void* input) {
    if (!driven_input_) {
        driven_input_ = context_.game.input.defaults;
    }
    std::memcpy(driven_input_->data(), input, driven_input_->size());
}

void Timeline::order(Tick tick, const Command& command) {
    assert(tick > confirmed_tick_ && (order_ticks_.empty() || tick >= order_ticks_.back()));
    orders_.push_back(command);
    order_ticks_.push_back(tick);
}

void Timeline::change_client() {
    for (const Command& waiting : commands_.between(commands_confirmed_, commands_.count())) {
        order(tick_ + 1, waiting);
    }
    commands_ = {};
    commands_confirmed_ = commands_provisional_ = 0;
    for (Tick tick = confirmed_tick_ + 1; tick < confirmed_tick_ + arrays_.ticks(); ++tick) {
        arrays_.pending(tick, slot_) = {};
    }
    inputs_through_ = confirmed_tick_;
    provisional_is_stale_ = true;
    is_heard_ = false;
    reconciliation_ = Reconciliation(confirmed_tick_, context_.world.tick_rate());
}

bool Timeline::gather_due(Tick tick, CommandCount& applied) {
    due_.clear();
    if (orders_.empty() && applied == commands_.count()) {
        return false;
    }
    const auto [first, last] = std::equal_range(order_ticks_.begin(), order_ticks_.end(), tick);
    due_.assign(orders_.begin() + (first - order_ticks_.begin()),
                orders_.begin() + (last - order_ticks_.begin()));
    const std::optional<std::uint16_t> count = pending(tick).command_count;
    const CommandCount claimed = count ? unwrap16(*count, applied) : applied;
    const CommandCount before =
        std::exchange(applied, commands_.applied_after(tick, applied, claimed));
    const std::span<const Command> commands = commands_.between(before, applied);
    due_.insert(due_.end(), commands.begin(), commands.end());
    return first != last || applied > std::max(before, claimed);
}

void Timeline::pending_state(void* state) const {
    std::memcpy(state, confirmed_.data(), confirmed_.size());
    const Tick tick = confirmed_tick_ + 1;
    for (const std::span<const Command> list :
         {std::span(orders_), commands_.between(commands_confirmed_, commands_.count())}) {
        for (const Command& command : list) {
            Step step(context_.world, tick);
            apply_command(context_.game, state, context_.profiles.at(player_, tick), command, step);
        }
    }
}

void Timeline::advance(Listener& listener) {
    ++tick_;
    PendingTick& entry = pending(tick_);
    if (driven_input_) {
        entry.has_input = true;
        std::memcpy(arrays_.input(tick_, slot_), driven_input_->data(), driven_input_->size());
    }
    entry.was_provisional = !entry.has_input;

    confirm_due(listener);
    // Far behind it mends less often, so that a trickle of old inputs cannot multiply the work.
    const TickCount mended_at_once =
        std::max<TickCount>(context_.grace, context_.world.tick_rate() / 4);
    const bool mends = provisional_is_stale_ && (tick_ - last_mended_) * mended_at_once >= behind();
    if (behind() > 0 && (mends || !is_guessing_)) {
        std::ranges::copy(confirmed_, provisional_.begin());
        commands_provisional_ = commands_confirmed_;
        is_guessing_ = true;
        provisional_is_stale_ = false;
        last_mended_ = tick_;
        run_provisional(confirmed_tick_ + 1);
    } else if (is_guessing_) {
        run_provisional(tick_);
    }
    assert(is_guessing_ == (behind() > 0));
    assert(behind() <= context_.grace + context_.allowance);
}

void Timeline::confirm_due(Listener& listener) {
    while (behind() > 0 && has_input(confirmed_tick_ + 1)) {
        confirm_next(listener);
    }
    if (behind() <= context_.grace) {
        allowance_.rest();
        return;
    }
    if (is_heard_ && allowance_.spend()) {
        listener.waited();
        return;
    }
    if (is_heard_ && context_.allowance > 0) {
        listener.gave_up_waiting();
    }
    while (behind() > 0 && (has_input(confirmed_tick_ + 1) || behind() > context_.grace)) {
        confirm_next(listener);
    }
}

Vec3 Timeline::push(Tick tick, const void* state, const void* profile) const {
    const GameInfo& game = context_.game;
    const float push_speed = game.push_speed(profile);
    if (!(push_speed > 0) || contact_lag_ == 0) {
        return {};
    }
    const Tick seen = tick - contact_lag_;
    PushSum sum(context_.world, player_, game.body(state), solid_shape(game, state, profile),
                tick - 1, seen);
    context_.contacts.at(seen).press(sum);
    return sum.velocity(push_speed);
}

void Timeline::follow_contact_lag(Tick tick, ContactLag wanted) {
    const Tick earliest = tick - max_contact_lag(context_.world.tick_rate());
    if (wanted != pushed_by_nobody) {
        unpushed_.rest();
    } else if (last_seen_ < earliest && unpushed_.spend()) {
        contact_lag_ = 0;
        return;
    }
    contact_lag_ = 1;
    if (wanted != 0) {
        // Never backwards, or a cheat could take one helpful push again and again.
        last_seen_ = std::max({last_seen_, tick - wanted, earliest});
        contact_lag_ = tick - last_seen_;
    }
}

void Timeline::confirm_next(Listener& listener) {
    const Tick tick = ++confirmed_tick_;
    const PendingTick& entry = pending(tick);
    std::byte* input = arrays_.input(tick, slot_);
    if (entry.has_input) {
        guesser_.remember(tick, input);
        follow_contact_lag(tick, entry.contact_lag);
    } else {
        guesser_.guess(tick, input);
        contact_lag_ = std::max<TickCount>(contact_lag_, 1);
    }
    is_heard_ = entry.has_input;
    const bool was_unforeseen = gather_due(tick, commands_confirmed_);
    if (!due_.empty()) {
        const auto done = std::ranges::upper_bound(order_ticks_, tick) - order_ticks_.begin();
        orders_.erase(orders_.begin(), orders_.begin() + done);
        order_ticks_.erase(order_ticks_.begin(), order_ticks_.begin() + done);
        commands_.forget(commands_confirmed_);
    }

    const GameInfo& game = context_.game;
    const ProfileSchedule::Entry& profile = context_.profiles.entry(player_, tick);
    Step step(context_.world, tick, push(tick, confirmed_.data(), profile.profile.data()), &cache_);
    run_tick(game, confirmed_.data(), input, profile.profile.data(), due_, step);
    is_guessing_ = is_guessing_ && tick < tick_;

    reconciliation_.confirm(tick, {!entry.has_input, was_unforeseen, step.push != Vec3{}},
                            step.events());
    if (entry.client_hash) {
        reconciliation_.compare(tick,
                                *entry.client_hash == context_.hash.of(confirmed_.data(), tick));
    }
    const std::uint32_t buttons = buttons_of(game.input, input);
    const std::uint32_t presses = buttons & ~std::exchange(buttons_, buttons);
    sight_ = entry.sight.value_or(sight_);
    listener.confirmed(
        {slot_,
         {player_, tick, !entry.has_input, entry.was_provisional, entry.input_wait, presses,
          sight_.at(tick), step.events(), behind() == 0 ? Time{} : context_.time_of(behind()),
          behind() > context_.grace},
         input,
         confirmed_.data(),
         profile,
         step.push,
         due_});
}

void Timeline::run_provisional(Tick from) {
    std::optional<Tick> last_real;
    for (Tick tick = confirmed_tick_ + 1; tick <= tick_; ++tick) {
        std::byte* input = arrays_.input(tick, slot_);
        if (has_input(tick)) {
            last_real = tick;
        }
        if (tick < from) {
            continue;
        }
        if (!last_real) {
            guesser_.guess(tick, input);
        } else if (*last_real != tick) {
            guesser_.guess_from(*last_real, arrays_.input(*last_real, slot_), tick, input);
        }
        gather_due(tick, commands_provisional_);
        const void* profile = context_.profiles.at(player_, tick);
        Step step(context_.world, tick, push(tick, provisional_.data(), profile), &cache_);
        run_tick(context_.game, provisional_.data(), input, profile, due_, step);
    }
}

} // namespace surefoot::detail
