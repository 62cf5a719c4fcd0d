#include "predictor/neighbours.hpp"

namespace surefoot::detail {
namespace {

/// Centimetres a tick, from a seat's row in the newest snapshot and the one before it.
Vec3 pace_of(const SnapshotReader& snapshots, const ViewLayout& layout, Seat seat) {
    constexpr unsigned oldest_useful = 8;
    const SnapshotFrame& newest = *snapshots.frame(0);
    const ViewLayout::Cell* now = snapshots.row(newest, seat);
    for (unsigned age = 1; age <= oldest_useful; ++age) {
        const SnapshotFrame* frame = snapshots.frame(age);
        const ViewLayout::Cell* before = frame == nullptr ? nullptr : snapshots.row(*frame, seat);
        if (before != nullptr && frame->tick < newest.tick) {
            if (layout.player(before) != layout.player(now) || layout.teleported(before, now)) {
                break;
            }
            return (ViewLayout::position(now) - ViewLayout::position(before)) * 100 /
                   static_cast<float>(newest.tick - frame->tick);
        }
    }
    return {};
}

} // namespace

void Neighbours::update(const SnapshotReader& snapshots, const void* own) {
    const GameInfo& game = venue_.game;
    const ViewLayout& layout = venue_.layout;
    const SnapshotFrame& frame = *snapshots.frame(0);
    near_.clear();
    seen_ = frame.tick;
    const void* own_profile = venue_.own_profile(seen_);
    if (!(game.push_speed(own_profile) > 0)) {
        return;
    }
    // Farther players can come into contact only on ticks that later snapshots will cover.
    const float reach = 4 + 2 * game.shape(own, own_profile).radius;
    const Position centre = body_of(game, own).position;
    for (const Seat seat : frame.seats) {
        const ViewLayout::Cell* row = snapshots.row(frame, seat);
        const Vec3 between = ViewLayout::position(row) - centre;
        if (dot(between, between) > reach * reach || layout.player(row) == PlayerId::none) {
            continue;
        }
        const void* profile = venue_.profiles.at(layout.player(row), seen_);
        if (game.push_speed(profile) > 0) {
            layout.blend(row, row, 0, state_.data());
            near_.push_back({Contactor::of(layout.player(row), ViewLayout::position(row),
                                           game.shape(state_.data(), profile)),
                             pace_of(snapshots, layout, seat)});
        }
    }
}

Vec3 Neighbours::push(Tick tick, const void* own) const {
    const TickCount ahead = tick - 1 - seen_;
    if (near_.empty() || ahead > venue_.world.tick_rate() / 2) {
        return {};
    }
    const GameInfo& game = venue_.game;
    const void* profile = venue_.own_profile(tick);
    PushSum sum(Contactor::of(venue_.welcome.player, body_of(game, own).position,
                              game.shape(own, profile)));
    for (const auto& [seen, pace] : near_) {
        const Vec3 moved = pace * static_cast<float>(ahead);
        Contactor body = seen;
        body.x = nearest_step(body.x + double{moved.x}, 1);
        body.y = nearest_step(body.y + double{moved.y}, 1);
        body.z = nearest_step(body.z + double{moved.z}, 1);
        sum.add(body);
    }
    return sum.velocity(game.push_speed(profile));
}

} // namespace surefoot::detail
