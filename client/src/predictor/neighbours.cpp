#include "predictor/neighbours.hpp"

#include "game/contact.hpp"

namespace surefoot::detail {

std::size_t Neighbours::snapshots_needed(const JoinedGame& joined) {
    const int tick_rate = joined.world.tick_rate();
    const TickCount ticks = joined.longest_wait() + max_contact_lag(tick_rate) + tick_rate / 2;
    return static_cast<std::size_t>(ticks * joined.welcome.snapshot_rate / tick_rate);
}

Neighbours::Choice Neighbours::choose(Tick tick, TickTime drawn) {
    Choice choice;
    if (joined_.is_spectator || !(joined_.game.push_speed(joined_.own_profile(tick)) > 0)) {
        return choice;
    }
    const Tick earliest = std::max(last_chosen_, tick - max_contact_lag(joined_.world.tick_rate()));
    if (snapshots_.frame(0)->tick < earliest) {
        return {.lag = pushed_by_nobody};
    }
    double least_miss = std::numeric_limits<double>::infinity();
    for (unsigned age = 0; age < max_baseline_age; ++age) {
        const SnapshotFrame* frame = snapshots_.frame(age);
        if (frame == nullptr || frame->tick >= tick) {
            continue;
        }
        const double miss = std::abs(TickTime(frame->tick).ticks - drawn.ticks);
        if (frame->tick < earliest || miss >= least_miss) {
            break;
        }
        least_miss = miss;
        choice = {snapshots_.newest() - age, static_cast<ContactLag>(tick - frame->tick)};
        last_chosen_ = frame->tick;
    }
    return choice;
}

Vec3 Neighbours::push(Tick tick, Choice choice, const void* own) {
    const SnapshotFrame* frame = choice.lag == 0 || choice.lag == pushed_by_nobody
                                     ? nullptr
                                     : snapshots_.find(choice.snapshot);
    if (frame == nullptr) {
        return {};
    }
    const GameInfo& game = joined_.game;
    const ViewLayout& layout = joined_.layouts.players();
    const void* own_profile = joined_.own_profile(tick);
    PushSum sum(joined_.world, joined_.welcome.player, game.body(own),
                solid_shape(game, own, own_profile), tick - 1, frame->tick);
    // Saves unpacking the far ones. A wider body's first touch arrives as a correction.
    const std::int64_t reach = sum.reach(3 * std::min(sum.body().radius, 1 << 28));
    for (std::size_t at = 0; at < frame->rows.size(); at += layout.width()) {
        const ViewLayout::Cell* row = &frame->rows[at];
        if (std::abs(std::int64_t{row[0]} - sum.body().x) > reach ||
            std::abs(std::int64_t{row[2]} - sum.body().z) > reach ||
            layout.player(row) == PlayerId::none) {
            continue;
        }
        const void* profile = joined_.profiles.at(layout.player(row), frame->tick);
        if (game.push_speed(profile) > 0) {
            layout.blend(row, row, 0, state_.data());
            sum.add(Contactor::of(layout.player(row), game.body(state_.data()),
                                  solid_shape(game, state_.data(), profile)));
        }
    }
    return sum.velocity(game.push_speed(own_profile));
}

} // namespace surefoot::detail
