#include "authority/authority.hpp"

#include "wire/text.hpp"

#include <cassert>
#include <utility>

namespace surefoot::detail {

void Authority::change_level() {
    context_.world = World(std::exchange(next_level_, nullptr), context_.world.tick_rate());
    spawns_used_ = 0;
    flights_.clear();
    final_ticks_.skip_to(tick_);
    news_.clear();
    for (std::size_t index = 0; index < entities_.slots(); ++index) {
        if (const auto slot = static_cast<EntitySlot>(index); entities_[slot].is_alive) {
            entities_.remove(slot, tick_);
        }
    }
    lobby_.change_level(tick_, now_);
    recording_.change_level(lobby_.encoded_level(), tick_);
    // Every body is on the new level before any hook can ask about it.
    std::vector<PlayerId> characters;
    players_.for_each([&](Slot slot) {
        if (players_.connections.find(slot) == nullptr) {
            give_body(slot, next_spawn());
            characters.push_back(players_[slot].id);
        }
    });
    hooks_.call(server_.on_level);
    for (const PlayerId character : characters) {
        hooks_.call(server_.on_spawn, character);
    }
}

Spawn Authority::next_spawn() {
    const std::vector<Spawn>& spawns = context_.world.level().data().spawns;
    return spawns[spawns_used_++ % spawns.size()];
}

void Authority::give_body(Slot slot, const Spawn& spawn) {
    const Player& player = players_[slot];
    const bool is_driven = players_.connections.find(slot) == nullptr;
    Blob input = context_.game.input.defaults;
    if (const Timeline* last = players_.timelines.find(slot); last != nullptr && is_driven) {
        std::memcpy(input.data(), last->driven_input(), input.size());
    }
    Timeline& timeline =
        players_.timelines.emplace(slot, context_, timeline_arrays_, slot, player.id, tick_, spawn);
    if (is_driven) {
        timeline.drive(input.data());
    }
    if (Recorder* recorder = recording_.recorder(); recorder != nullptr && !player.joined) {
        recorder->joined(player.id, player.name);
    }
    record_body(slot);
}

void Authority::enter(Slot slot, const std::optional<Spawn>& spawn) {
    Player& player = players_[slot];
    const PlayerId id = player.id;
    const bool is_new = !player.joined;
    const bool keeps_body = player.is_playing;
    if (keeps_body) {
        players_.timelines[slot].change_client();
    } else if (!player.is_spectator) {
        give_body(slot, spawn ? *spawn : next_spawn());
    }
    if (ClientConnection* connection = players_.connections.find(slot)) {
        connection->load_deadline.reset();
        connection->spectating.place = context_.world.level().data().spawns.front().position;
        players_.viewers.emplace(slot, context_.game, interest_, connection->epoch, tick_);
    }
    player.is_playing = true;
    if (is_new) {
        players_.mark_joined(slot);
        lobby_.note({id, player.name, player.is_spectator});
    }
    mark_back(slot);
    if (is_new && player.is_spectator) {
        hooks_.call(server_.on_spectator, id, true);
    } else if (!player.is_spectator && !keeps_body) {
        if (is_new) {
            hooks_.call(server_.on_join, id);
        }
        hooks_.call(server_.on_spawn, id);
    }
}

void Authority::record_body(Slot slot) {
    if (Recorder* recorder = recording_.recorder()) {
        const PlayerId id = players_[slot].id;
        const Timeline& timeline = players_.timelines[slot];
        recorder->spawned(id, timeline.confirmed_tick(), timeline.confirmed_state(),
                          context_.profiles.entry(id, timeline.confirmed_tick()));
    }
}

void Authority::dismiss(Slot slot, std::string_view reason) {
    Player& player = players_[slot];
    if (player.leaving) {
        return;
    }
    player.leaving = printable(reason, max_reason_bytes);
    has_leavers_ = true;
    if (const ClientConnection* connection = players_.connections.find(slot)) {
        transport_.disconnect(connection->peer, *player.leaving);
    }
}

void Authority::remove_leavers() {
    assert(!hooks_.is_in_hook());
    // A hook may kick another player, whom the loop has already passed.
    while (std::exchange(has_leavers_, false)) {
        players_.for_each([this](Slot slot) {
            if (const std::optional<std::string>& reason = players_[slot].leaving) {
                remove(slot, *reason);
            }
        });
    }
}

void Authority::remove(Slot slot, const std::string& reason) {
    const PlayerId id = players_[slot].id;
    if (players_[slot].joined) {
        if (players_[slot].is_spectator) {
            hooks_.call(server_.on_spectator, id, false);
        } else {
            hooks_.call(server_.on_leave, id, reason);
        }
        drop_what_is_carried_by(id);
        if (Recorder* recorder = recording_.recorder()) {
            recorder->left(id);
        }
        lobby_.note({id, std::nullopt});
    } else {
        ++stats_.refused_clients;
        hooks_.call(server_.on_refuse, reason);
    }
    context_.profiles.forget_player(id);
    players_.remove(slot);
}

} // namespace surefoot::detail
