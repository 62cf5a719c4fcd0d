#include "authority/final_ticks.hpp"

#include "game/hash.hpp"

namespace surefoot::detail {

void FinalTicks::keep(const Confirmation& confirmation) {
    const ConfirmedTick& tick = confirmation.tick;
    const std::size_t size = context_.game.state.defaults.size();
    if (tick.guessed || tick.tick <= last_) {
        return;
    }
    if (!ticks_ || !states_) {
        ticks_.emplace(context_.grace + 2, slots_);
        states_.emplace(context_.grace + 2, slots_ * size);
        order_.reserve(slots_);
        players_.reserve(slots_);
    }
    Kept& kept = ticks_->at(tick.tick)[confirmation.slot];
    kept.tick = tick;
    kept.tick.events = {kept.events.begin(),
                        std::ranges::copy(tick.events, kept.events.begin()).out};
    std::memcpy(states_->at(tick.tick) + confirmation.slot * size, confirmation.state, size);
}

const FinalTicks::Kept* FinalTicks::find(Slot slot, PlayerId player) const {
    const Kept* kept = ticks_ ? &ticks_->at(last_)[slot] : nullptr;
    return kept != nullptr && kept->tick.tick == last_ && kept->tick.player == player ? kept
                                                                                      : nullptr;
}

const void* FinalTicks::state(Slot slot, PlayerId player) const {
    return states_ && find(slot, player) != nullptr
               ? states_->at(last_) + slot * context_.game.state.defaults.size()
               : nullptr;
}

std::optional<FinalTick> FinalTicks::next(Players& players, Tick now) {
    Tick confirmed_by_all = now;
    players.for_each([&](Slot slot) {
        if (const Timeline* timeline = players.running_timeline(slot)) {
            confirmed_by_all = std::min(confirmed_by_all, timeline->confirmed_tick());
        }
    });
    if (last_ >= std::max(confirmed_by_all, now - context_.grace)) {
        return std::nullopt;
    }
    ++last_;
    order_.clear();
    const Hash of_tick = Hash().add(static_cast<std::uint64_t>(last_.number));
    players.for_each([&](Slot slot) {
        if (const Kept* kept = find(slot, players[slot].id)) {
            order_.emplace_back(
                Hash(of_tick).add(static_cast<std::uint64_t>(kept->tick.player)).value(),
                &kept->tick);
        }
    });
    std::ranges::sort(order_, {}, &Turn::first);
    players_.clear();
    for (const Turn& turn : order_) {
        players_.push_back(*turn.second);
    }
    return FinalTick{last_, players_};
}

} // namespace surefoot::detail
