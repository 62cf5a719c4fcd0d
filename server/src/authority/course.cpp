#include "authority/course.hpp"

#include "collision/surroundings.hpp"

#include <utility>

namespace surefoot::detail {

Course::Course(const Stage& stage, PlayerId player, Tick now, const Spawn& spawn)
    : stage_(stage), player_(player), tick_(now), confirmed_tick_(now),
      confirmed_(stage.game.state.defaults),
      // Two seconds ahead is what clients predict while the server is stalled.
      pending_(stage.grace + 2 * stage.world.tick_rate() + 2),
      inputs_(pending_.ticks(), stage.game.input.defaults.size()),
      guesser_(stage.game.input, now, stage.grace, stage.world.tick_rate()),
      agreement_(now, stage.world.tick_rate()) {
    Step step(stage.world, now, {}, &cache_);
    stage.game.spawn(confirmed_.data(), spawn, stage.profiles.at(player, now), step);
    provisional_ = confirmed_;
    constexpr std::size_t usual_orders = 8;
    actions_.reserve(usual_orders);
    action_ticks_.reserve(usual_orders);
    confirmed_actions_.reserve(usual_orders);
}

void Course::prefetch_inputs() const {
    pending_.prefetch_ticks(tick_ + 1, tick_ + 4);
    inputs_.prefetch_ticks(tick_ + 1, tick_ + 4);
}

void Course::prefetch_next_tick() {
    prefetch_inputs();
    prefetch_all(confirmed_);
    prefetch_all(provisional_);
    guesser_.prefetch_input();
    prefetch_summary(cache_);
}

Course::Pending& Course::pending(Tick tick) {
    Pending& entry = *pending_.at(tick);
    if (entry.tick != tick) {
        entry = {tick};
    }
    return entry;
}

bool Course::has_input(Tick tick) const {
    const Pending& entry = *pending_.at(tick);
    return entry.tick == tick && entry.has_input;
}

void Course::receive(const InputPacket& packet, Tick newest, Time wait) {
    const Time tick_length = Time(std::chrono::seconds(1)) / stage_.world.tick_rate();
    for (unsigned age = 0; age < packet.count && newest - age > confirmed_tick_; ++age) {
        const Tick tick = newest - age;
        if (tick - confirmed_tick_ >= pending_.ticks()) {
            continue;
        }
        Pending& entry = pending(tick);
        if (age == 0) {
            entry.client_hash = packet.state_hash;
        }
        if (!entry.has_input) {
            entry.has_input = true;
            entry.input_wait = std::max(Time{}, wait - age * tick_length);
            entry.sight = packet.sights[age];
            entry.contact_lag = packet.contact_lags[age];
            std::memcpy(inputs_.at(tick), packet.input(age), packet.input_size());
            provisional_is_stale_ = provisional_is_stale_ || tick <= tick_;
        }
    }
}

void Course::drive(const void* input) {
    if (!driven_input_) {
        driven_input_ = stage_.game.input.defaults;
    }
    std::memcpy(driven_input_->data(), input, driven_input_->size());
}

void Course::order(Tick tick, const Action& action) {
    actions_.push_back(action);
    action_ticks_.push_back(tick);
}

std::span<const Action> Course::actions_at(Tick tick) const {
    const auto [first, last] = std::equal_range(action_ticks_.begin(), action_ticks_.end(), tick);
    return {actions_.begin() + (first - action_ticks_.begin()),
            static_cast<std::size_t>(last - first)};
}

Tick Course::inputs_through() const {
    Tick through = confirmed_tick_;
    while (has_input(through + 1)) {
        ++through;
    }
    return through;
}

void Course::advance(Listener& listener) {
    prefetch_triangles(cache_);
    ++tick_;
    Pending& entry = pending(tick_);
    if (driven_input_) {
        entry.has_input = true;
        std::memcpy(inputs_.at(tick_), driven_input_->data(), driven_input_->size());
    }
    entry.was_provisional = !entry.has_input;

    while (confirmed_tick_ < tick_ &&
           (has_input(confirmed_tick_ + 1) || tick_ - confirmed_tick_ > stage_.grace)) {
        confirm_next(listener);
    }
    if (provisional_is_stale_ || confirmed_tick_ == tick_) {
        provisional_ = confirmed_;
        run_provisional(confirmed_tick_ + 1);
    } else {
        run_provisional(tick_);
    }
    provisional_is_stale_ = false;
}

Vec3 Course::push(Tick tick, const void* state, const void* profile) const {
    const GameInfo& game = stage_.game;
    const float push_speed = game.push_speed(profile);
    if (!(push_speed > 0)) {
        return {};
    }
    const Tick seen = tick - contact_lag_;
    PushSum sum(stage_.world, player_, game.body(state), game.shape(state, profile), tick - 1,
                seen);
    stage_.crowds.at(seen).press(sum);
    return sum.velocity(push_speed);
}

void Course::follow_contact_lag(Tick tick, ContactLag wanted) {
    contact_lag_ = 1;
    if (wanted != 0) {
        // Never backwards, or a cheat could take one helpful push again and again.
        last_seen_ =
            std::max({last_seen_, tick - wanted, tick - max_contact_lag(stage_.world.tick_rate())});
        contact_lag_ = tick - last_seen_;
    }
}

void Course::confirm_next(Listener& listener) {
    const Tick tick = ++confirmed_tick_;
    const Pending& entry = pending(tick);
    std::byte* input = inputs_.at(tick);
    if (entry.has_input) {
        guesser_.remember(tick, input);
        follow_contact_lag(tick, entry.contact_lag);
    } else {
        guesser_.guess(tick, input);
    }
    // Moved aside, because the listener may give new orders.
    const std::span<const Action> due = actions_at(tick);
    confirmed_actions_.assign(due.begin(), due.end());
    actions_.erase(actions_.begin(), actions_.begin() + std::ssize(confirmed_actions_));
    action_ticks_.erase(action_ticks_.begin(),
                        action_ticks_.begin() + std::ssize(confirmed_actions_));

    const GameInfo& game = stage_.game;
    const ProfileSchedule::Entry& profile = stage_.profiles.entry(player_, tick);
    Step step(stage_.world, tick, push(tick, confirmed_.data(), profile.profile.data()), &cache_);
    run_tick(game, confirmed_.data(), input, profile.profile.data(), confirmed_actions_, step);
    if (tick == tick_) {
        provisional_ = confirmed_;
    }

    agreement_.confirm(tick, {!entry.has_input, !confirmed_actions_.empty(), step.push != Vec3{}},
                       step.events());
    if (entry.client_hash) {
        agreement_.compare(tick,
                           *entry.client_hash == short_hash(game.state, confirmed_.data(), tick));
    }
    const std::uint32_t buttons = buttons_of(game.input, input);
    const std::uint32_t presses = buttons & ~std::exchange(buttons_, buttons);
    sight_ = entry.sight.value_or(sight_);
    listener.confirmed({{player_, tick, !entry.has_input, entry.was_provisional, entry.input_wait,
                         presses, sight_.at(tick), step.events()},
                        input,
                        confirmed_.data(),
                        profile,
                        step.push,
                        confirmed_actions_});
}

void Course::run_provisional(Tick from) {
    std::optional<Tick> last_real;
    for (Tick tick = confirmed_tick_ + 1; tick <= tick_; ++tick) {
        std::byte* input = inputs_.at(tick);
        if (has_input(tick)) {
            last_real = tick;
        }
        if (tick < from) {
            continue;
        }
        if (!last_real) {
            guesser_.guess(tick, input);
        } else if (*last_real != tick) {
            guesser_.guess_from(*last_real, inputs_.at(*last_real), tick, input);
        }
        const void* profile = stage_.profiles.at(player_, tick);
        Step step(stage_.world, tick, push(tick, provisional_.data(), profile), &cache_);
        run_tick(stage_.game, provisional_.data(), input, profile, actions_at(tick), step);
    }
}

} // namespace surefoot::detail
