#include "predictor/interpolation.hpp"

#include "predictor/smoothing.hpp"

namespace surefoot::detail {
namespace {

/// A player whose news is late keeps going for this many seconds, and then stands still.
constexpr double max_extrapolation = 0.25;

struct Sample {
    const ViewLayout::Cell* row = nullptr;
    double tick = 0;
};

} // namespace

std::optional<Interpolation::Span> Interpolation::span_at(Seat seat, TickTime when) const {
    const ViewLayout& layout = joined_.layouts.players();
    Sample after;
    Sample before;
    Sample earlier;
    for (unsigned age = 0; age < snapshot_memory && earlier.row == nullptr; ++age) {
        const SnapshotFrame* frame = snapshots_.frame(age);
        const Sample sample{frame == nullptr ? nullptr : snapshots_.row(*frame, seat),
                            frame == nullptr ? 0 : TickTime(frame->tick).ticks};
        if (sample.row == nullptr) {
            continue;
        }
        (before.row != nullptr ? earlier : (sample.tick > when.ticks ? after : before)) = sample;
        if (before.row != nullptr && after.row != nullptr &&
            layout.player(after.row) == layout.player(before.row)) {
            break;
        }
    }
    if (before.row == nullptr || layout.player(before.row) == PlayerId::none) {
        return std::nullopt;
    }
    const auto is_same_player = [&](const Sample& other) {
        return other.row != nullptr && layout.player(other.row) == layout.player(before.row);
    };
    if (is_same_player(after)) {
        return Span{before.row, after.row, (when.ticks - before.tick) / (after.tick - before.tick)};
    }
    if (!is_same_player(earlier) || earlier.tick >= before.tick) {
        return Span{before.row, before.row, 0, true};
    }
    const double ahead =
        std::min(when.ticks - before.tick, max_extrapolation * joined_.world.tick_rate());
    return Span{earlier.row, before.row, 1 + ahead / (before.tick - earlier.tick), true};
}

Vec3 Interpolation::smoothing_offset(Seat seat, const Span& span, const Body& body,
                                     const Sight& sight) {
    Shown& shown = shown_[seat];
    const PlayerId player = joined_.layouts.players().player(span.from);
    Vec3 offset;
    if (shown.player == player && shown.body.teleports == body.teleports) {
        offset = shown.offset;
        // The last frame again, with what is known now: where news ended an extrapolation, or the
        // player has stepped on or off a platform, it comes out elsewhere.
        Body again = shown.body;
        again.platform = body.platform;
        if (const auto then =
                shown.extrapolated ? span_at(seat, last_sight_.others) : std::nullopt) {
            joined_.layouts.players().blend(then->from, then->to, then->share, scratch_.data());
            again.position = joined_.game.body(scratch_.data()).position;
        }
        offset += drawn_on_platform(joined_.world, shown.body, last_sight_) -
                  drawn_on_platform(joined_.world, again, last_sight_);
        const double elapsed =
            (sight.others.ticks - last_sight_.others.ticks) / joined_.world.tick_rate();
        offset = dot(offset, offset) > 1e-12F ? offset * fade(elapsed) : Vec3{};
    }
    shown = {player, body, span.extrapolated, offset};
    return offset;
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
        std::byte* state = &states_[seat * scratch_.size()];
        joined_.layouts.players().blend(span->from, span->to, span->share, state);
        Body& body = game.body(state);
        const Vec3 offset = smoothing_offset(seat, *span, body, drawn);
        body.position = drawn_on_platform(joined_.world, body, drawn) +
                        (switches.smoothing && switches.interpolation ? offset : Vec3{});
        const PlayerId player = joined_.layouts.players().player(span->from);
        remotes_.push_back(
            {player, state, game.shape(state, joined_.profiles.at(player, drawn.others.floor()))});
    }
    last_sight_ = drawn;
    return remotes_;
}

} // namespace surefoot::detail
