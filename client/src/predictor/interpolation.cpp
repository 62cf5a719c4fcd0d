#include "predictor/interpolation.hpp"

#include "predictor/smoothing.hpp"

namespace surefoot::detail {
namespace {

/// Offsets below the first are the noise of whole centimetres. Above the second, a wall may stand
/// between the picture and the path.
constexpr float slight_offset = 0.03F;
constexpr float wide_offset = 0.3F;
/// After this long behind a wall, the picture takes the straight way.
constexpr double longest_blocked_seconds = 1;

/// A small offset fades as the own body's does, and a large one no faster than the eye follows.
Vec3 faded(Vec3 offset, double seconds) {
    const float size = length(offset);
    const auto most = static_cast<float>((25 + 2 * size) * seconds);
    return size > 1e-6F ? offset * std::max(fade(seconds), 1 - most / size) : Vec3{};
}

struct Sample {
    const ViewLayout::Cell* row = nullptr;
    double tick = 0;
};

} // namespace

std::optional<Interpolation::Span> Interpolation::span_at(Seat seat, TickTime when) const {
    const ViewLayout& layout = joined_.layouts.players();
    Sample after;
    Sample before;
    for (unsigned age = 0; age < snapshot_memory && before.row == nullptr; ++age) {
        const SnapshotFrame* frame = snapshots_.frame(age);
        const Sample sample{frame == nullptr ? nullptr : snapshots_.row(*frame, seat),
                            frame == nullptr ? 0 : TickTime(frame->tick).ticks};
        if (sample.row == nullptr) {
            continue;
        }
        (sample.tick > when.ticks ? after : before) = sample;
    }
    if (before.row == nullptr || layout.player(before.row) == PlayerId::none) {
        return std::nullopt;
    }
    if (after.row != nullptr && layout.player(after.row) == layout.player(before.row)) {
        return Span{before.row, after.row, (when.ticks - before.tick) / (after.tick - before.tick)};
    }
    return Span{before.row, before.row, 0, TickTime(before.tick).floor()};
}

Capsule Interpolation::shape_of(PlayerId player, const void* state, TickTime when) const {
    return joined_.game.shape(state, joined_.profiles.at(player, when.floor()));
}

DeadReckoning Interpolation::reckon(Seat seat, const Span& span, const void* state) const {
    const ViewLayout& layout = joined_.layouts.players();
    const int tick_rate = joined_.world.tick_rate();
    const Tick newest = span.late_since.value_or(Tick{});
    std::array<PathPoint, 8> path{{{newest, ViewLayout::position(span.from)}}};
    std::size_t count = 1;
    for (unsigned age = 0; age < snapshot_memory && count < path.size(); ++age) {
        const SnapshotFrame* frame = snapshots_.frame(age);
        const ViewLayout::Cell* row = frame == nullptr ? nullptr : snapshots_.row(*frame, seat);
        // Points closer than a 40th of a second show only noise.
        if (row == nullptr || (path[count - 1].tick - frame->tick) * 40 < tick_rate) {
            continue;
        }
        if (layout.player(row) != layout.player(span.from) || layout.teleported(row, span.from) ||
            (count >= 3 && (newest - frame->tick) * 5 > tick_rate)) {
            break;
        }
        path[count++] = {frame->tick, ViewLayout::position(row)};
    }
    return {joined_.world, std::span(path).first(count),
            shape_of(layout.player(span.from), state, newest), joined_.game.body(state).platform};
}

void Interpolation::sample(Seat seat, const Span& span, TickTime when, void* state) {
    joined_.layouts.players().blend(span.from, span.to, span.share, state);
    std::optional<DeadReckoning>& reckoning = shown_[seat].reckoning;
    if (!span.late_since) {
        reckoning.reset();
        return;
    }
    if (!reckoning || reckoning->start() != *span.late_since) {
        reckoning = reckon(seat, span, state);
    }
    joined_.game.body(state).position = reckoning->at(when);
}

Position Interpolation::last_place_in_hindsight(Seat seat) {
    const Shown& shown = shown_[seat];
    const std::optional<Span> then =
        shown.reckoning ? span_at(seat, last_sight_.others) : std::nullopt;
    if (!then) {
        return shown.body.position;
    }
    sample(seat, *then, last_sight_.others, scratch_.data());
    return joined_.game.body(scratch_.data()).position;
}

Vec3 Interpolation::rejoin_path(Shown& shown, Position hindsight, const Body& body, Capsule shape,
                                const Sight& sight) const {
    const World& world = joined_.world;
    const double elapsed =
        std::max(0.0, (sight.others.ticks - last_sight_.others.ticks) / world.tick_rate());
    if (elapsed > 0) {
        const double speed = length(body.position - hindsight) / elapsed;
        const double usual = shown.speed.value_or(speed);
        hindsight = is_leap(speed, usual) ? body.position : hindsight;
        shown.speed = usual + (speed - usual) * std::min(elapsed / 0.2, 1.0);
    }
    // The last frame comes out elsewhere where news has ended a guess, or the player has stepped
    // on or off a platform.
    const Vec3 change = drawn_on_platform(world, shown.body, last_sight_) -
                        drawn_on_platform(world, {hindsight, {}, body.platform}, last_sight_);
    const Position last_drawn = shown.body.position + shown.offset;
    shown.offset = faded(shown.offset + change, elapsed);

    const float size = length(shown.offset);
    const Tick tick = sight.others.floor();
    if (size < wide_offset) {
        shown.seconds_blocked = 0;
        return size < slight_offset
                   ? shown.offset
                   : slide_over_steps(world, shape, body.position, shown.offset, tick) -
                         body.position;
    }
    if (shown.seconds_blocked < longest_blocked_seconds && shown.body.platform == body.platform) {
        const Position wanted = body.position + shown.offset;
        const Position reached =
            slide_over_steps(world, shape, last_drawn, wanted - last_drawn, tick);
        shown.seconds_blocked += length(wanted - reached) > slight_offset ? elapsed : 0;
        shown.offset = reached - body.position;
    }
    return shown.offset;
}

std::span<const RawRemote> Interpolation::draw(const Sight& sight, const ClientSwitches& switches) {
    const GameInfo& game = joined_.game;
    if (shown_.empty()) {
        shown_.resize(snapshots_.seats());
        scratch_ = game.state.defaults;
        for (std::size_t seat = 0; seat < shown_.size(); ++seat) {
            states_.insert(states_.end(), scratch_.begin(), scratch_.end());
        }
    }
    remotes_.clear();
    const Sight drawn{switches.interpolation ? sight.others : snapshots_.frame(0)->tick, sight.own};
    for (Seat seat = 0; seat < snapshots_.seats(); ++seat) {
        const std::optional<Span> span = span_at(seat, drawn.others);
        if (!span) {
            shown_[seat] = {};
            continue;
        }
        const PlayerId player = joined_.layouts.players().player(span->from);
        Shown& shown = shown_[seat];
        if (shown.player != player) {
            shown = {};
        }
        const Position hindsight = last_place_in_hindsight(seat);
        std::byte* state = &states_[seat * scratch_.size()];
        sample(seat, *span, drawn.others, state);
        Body& body = game.body(state);
        const Capsule shape = shape_of(player, state, drawn.others);
        Vec3 offset;
        if (shown.player == player && shown.body.teleports == body.teleports) {
            offset = rejoin_path(shown, hindsight, body, shape, drawn);
        } else {
            shown = {.player = player, .reckoning = shown.reckoning};
        }
        shown.body = body;
        body.position = drawn_on_platform(joined_.world, body, drawn) +
                        (switches.smoothing && switches.interpolation ? offset : Vec3{});
        remotes_.push_back({player, state, shape});
    }
    last_sight_ = drawn;
    return remotes_;
}

} // namespace surefoot::detail
