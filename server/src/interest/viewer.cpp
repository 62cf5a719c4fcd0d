#include "interest/viewer.hpp"

#include "interest/deltas.hpp"

#include <limits>
#include <utility>

namespace surefoot::detail {
namespace {

constexpr int searches_per_second = 4;
/// Notices come on top of the budget, until a snapshot has this many bytes.
constexpr std::size_t notices_end = 400;

} // namespace

InterestContext make_interest_context(const SnapshotHistory& history, const EntityStore& entities,
                                      const ServerOptions& options) {
    InterestContext context{history, entities, options, {history, slot_count(options)}};
    context.ranking.resize(slot_count(options));
    context.wanted.resize(slot_count(options));
    context.seat_ranks.resize(2 * (seat_count(options) + seat_lanes));
    context.seat_places.resize(seat_count(options) / seat_lanes + 1);
    context.due_seats.resize(seat_count(options) + 1U);
    context.listed_seats.resize(seat_count(options) + 1U);
    context.baselines.resize(seat_count(options));
    return context;
}

Viewer::Viewer(const GameInfo& game, const InterestContext& context, Epoch epoch, Tick now)
    : snapshots_(game, context.entities.layouts(), epoch, now.number), priority_(context.options),
      seats_(context.options) {}

void Viewer::hear(const InputPacket& packet, const InputTiming& timing) {
    snapshots_.acknowledge(packet.ack);
    for (std::size_t lane = 0; lane < notice_lanes; ++lane) {
        if (const std::optional<std::uint16_t> count = packet.notices[lane]) {
            notices_[lane].acknowledge(*count);
        }
    }
    if (packet.first_copy) {
        timing_ = timing;
    }
}

void Viewer::tell(const CommandNotice& command) {
    notices_[command_lane].add([&](Blob& out) { return encode_command(out, command); });
}

bool Viewer::is_in_scope(const InterestContext& context, const Viewpoint& viewpoint,
                         const EventScope& scope) const {
    const float reach = context.options.view_distance * 100;
    return (!scope.team || viewpoint.is_on(*scope.team)) &&
           (!scope.place ||
            viewpoint.distance_squared(in_centimetres(*scope.place)) <= reach * reach) &&
           (scope.player == PlayerId::none ||
            (scope.player != viewpoint.player && seats_.has(scope.player)));
}

bool Viewer::takes(const InterestContext& context, const Viewpoint& viewpoint,
                   const News::Item& item) {
    if (item.header.kind == NoticeKind::impact) {
        return item.subject < flights_.size() && flights_[item.subject];
    }
    const bool is_own = item.shooter == viewpoint.player;
    const bool is_told = !is_own && is_in_scope(context, viewpoint, item.scope);
    if (item.header.kind == NoticeKind::launch) {
        flights_.resize(std::max<std::size_t>(flights_.size(), item.subject + 1));
        flights_[item.subject] = is_own || is_told;
    }
    return is_told;
}

void Viewer::tell(const InterestContext& context, const Viewpoint& viewpoint, const News& news) {
    const KnownEntities::Occasion occasion{context, viewpoint, notices_[world_lane]};
    entities_.follow_changes(occasion);
    for (const News::Item& item : news.items()) {
        if (item.header.kind == NoticeKind::spawn) {
            entities_.review(occasion, static_cast<EntitySlot>(item.subject));
        } else if (item.header.kind == NoticeKind::removal) {
            entities_.removed(occasion, static_cast<EntitySlot>(item.subject));
        } else if (takes(context, viewpoint, item)) {
            occasion.notices.add([&](Blob& out) { return news.encode(item, out); });
        }
    }
}

void Viewer::write_players(InterestContext& context, const Viewpoint& viewpoint, int bytes) {
    const auto [visible, arrivals] =
        seats_.begin_snapshot(context.history, snapshots_.acknowledged());
    const float room = std::min(budget_.room(bytes, visible, arrivals), share_of_updates(context));
    const bool is_rationed = room < static_cast<float>(visible);
    if (is_rationed) {
        priority_.ration(context, viewpoint, seats_, static_cast<std::size_t>(room) + 1);
    }
    const std::span<const Seat> sent =
        write_deltas(context, viewpoint, seats_, bytes, budget_, snapshots_);
    for (const Seat seat : sent.first(is_rationed ? sent.size() : 0)) {
        priority_.note_sent(seat, context.history.sighting(seats_.all()[seat].slot).centimetres);
    }
}

std::optional<Bytes> Viewer::write(InterestContext& context, const Viewpoint& viewpoint,
                                   OwnerReport report, const void* state,
                                   std::span<std::byte> out) {
    report.timing = std::exchange(timing_, std::nullopt);
    snapshots_.begin(report, state, out);
    if (--snapshots_to_search_ <= 0) {
        for (const Seat seat : seats_.assign(context, relevance_.find(context, viewpoint))) {
            priority_.forget(seat);
        }
        entities_.search({context, viewpoint, notices_[world_lane]});
        snapshots_to_search_ = context.options.snapshot_rate / searches_per_second;
    }
    // A late command costs a correction, so each is in every snapshot until it has arrived.
    const std::size_t end = std::max(notices_end, snapshots_.size() + 1);
    notices_[command_lane].write(snapshots_, std::numeric_limits<unsigned>::max(), end);
    notices_[world_lane].write(snapshots_, snapshots_.copies_for_loss(), end);

    // Players and entities each get half of the budget, and whatever the other does not need.
    const int bytes = context.options.snapshot_budget_bytes;
    const int for_players = bytes - std::min(bytes / 2, entities_.deltas().begin(snapshots_));
    const std::size_t start = snapshots_.size();
    write_players(context, viewpoint, for_players);
    const int rest = std::max(bytes - static_cast<int>(snapshots_.size() - start), 1);
    entities_.deltas().write(context, viewpoint, rest, snapshots_);
    return snapshots_.finish();
}

} // namespace surefoot::detail
