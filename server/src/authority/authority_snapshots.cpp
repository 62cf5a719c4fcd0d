#include "authority/authority.hpp"

#include "authority/walks.hpp"

namespace surefoot::detail {
namespace {

/// A client that lets this much go unacknowledged is dropped.
constexpr std::size_t max_notice_backlog = std::size_t{16} * 1024 * 1024;

/// Empty if the game's hook is. If it throws the answer is no: a secret is better kept than told.
template <class Other>
std::function<bool(PlayerId, Other)> guarded(HookCaller& hooks,
                                             const std::function<bool(PlayerId, Other)>& hook) {
    if (!hook) {
        return {};
    }
    return [&hooks, &hook](PlayerId viewer, Other other) {
        bool may = false;
        hooks.run([&] { may = !hook || hook(viewer, other); });
        return may;
    };
}

} // namespace

void Authority::pass_on_sight_hooks() {
    interest_.may_see = guarded(hooks_, server_.may_see);
    interest_.may_see_entity = guarded(hooks_, server_.may_see_entity);
}

Viewpoint Authority::viewpoint_of(Slot slot) {
    const Player& player = players_[slot];
    if (!player.is_spectator) {
        return {player.id, history_.sighting(slot).centimetres, player.team};
    }
    Spectate& spectating = players_.connections[slot].spectating;
    if (const std::optional<Slot> followed = players_.find(spectating.player);
        followed && history_.sighting(*followed).player == spectating.player) {
        spectating.place = Position{} + history_.sighting(*followed).centimetres / 100;
    }
    return {player.id, in_centimetres(spectating.place), player.team};
}

void Authority::tell_viewers() {
    entities_.commit(tick_);
    rewind_.follow_entities();
    for (const EntitySlot slot : entities_.changes().edited) {
        record_entity(slot);
    }
    if (entities_.changes().changed.empty() && news_.items().empty()) {
        return;
    }
    std::swap(news_, news_being_told_);
    news_.clear();
    pass_on_sight_hooks();
    players_.for_each([&](Slot slot) {
        if (Viewer* viewer = players_.viewers.find(slot)) {
            viewer->tell(interest_, viewpoint_of(slot), news_being_told_);
        }
    });
}

void Authority::send_snapshots(int ticks_run) {
    interest_.viewers = players_.clients();
    pass_on_sight_hooks();
    due_.clear();
    const int rate = options_.snapshot_rate;
    const int tick_rate = context_.world.tick_rate();
    const auto phase = static_cast<int>(tick_.number % tick_rate);
    players_.for_each([&](Slot slot) {
        // Clients take turns, so that every tick sends about as many snapshots.
        if ((phase + slot) * rate % tick_rate < ticks_run * rate &&
            players_.viewers.find(slot) != nullptr) {
            due_.push_back(slot);
        }
    });
    walk_viewers(players_, interest_, due_, [this](Slot slot) { send_snapshot(slot); });
}

void Authority::send_snapshot(Slot slot) {
    Viewer& viewer = players_.viewers[slot];
    ClientConnection& connection = players_.connections[slot];
    Timeline* timeline = players_.timelines.find(slot);
    OwnerReport report{tick_, steady_, tick_, tick_};
    if (timeline != nullptr) {
        report = {tick_, steady_, timeline->confirmed_tick(), timeline->inputs_through()};
        timeline->reconciliation().report(report);
        if (report.exact) {
            connection.confirm_announcements(report.confirmed);
            report.exact->announcements = connection.announcements_in_force;
            report.exact->commands_applied =
                static_cast<std::uint16_t>(timeline->commands_confirmed());
        }
    } else {
        connection.confirm_announcements(tick_);
    }
    const void* state = timeline != nullptr ? timeline->confirmed_state() : nullptr;
    if (const std::optional<Bytes> packet =
            viewer.write(interest_, viewpoint_of(slot), report, state, packet_)) {
        transport_.send(connection.peer, Delivery::unreliable, *packet);
        ++stats_.snapshots;
        stats_.exact_snapshots += report.exact ? 1 : 0;
    }
    if (viewer.backlog() > max_notice_backlog) {
        dismiss(slot, "the client fell too far behind the game's events");
    }
}

} // namespace surefoot::detail
