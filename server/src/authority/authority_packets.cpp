#include "authority/authority.hpp"

namespace surefoot::detail {

void Authority::connected(PeerId peer, std::string_view identity) {
    lobby_.connected(peer, identity, now_);
}

void Authority::disconnected(PeerId peer, std::string_view reason) {
    if (Player* player = players_.find(peer)) {
        dismiss(*player, reason);
    } else {
        refuse(peer, reason);
    }
}

void Authority::refuse(PeerId peer, std::string_view reason) {
    transport_.disconnect(peer, reason);
    lobby_.forget(peer);
    ++stats_.refused_clients;
    if (hooks_.on_refuse) {
        hooks_.on_refuse(reason);
    }
}

void Authority::received(PeerId peer, Delivery delivery, Bytes packet) {
    Player* player = players_.find(peer);
    bool made_sense = false;
    if (delivery == Delivery::unreliable) {
        made_sense = player != nullptr && hear_inputs(*player, packet);
    } else if (player == nullptr) {
        hear_stranger(peer, packet);
        return;
    } else if (const std::optional<Message> message = decode_message(packet)) {
        made_sense = hear_message(*player, *message);
    }
    stats_.malformed_packets += made_sense ? 0 : 1;
}

void Authority::hear_stranger(PeerId peer, Bytes packet) {
    const std::optional<Message> message = decode_message(packet);
    const Hello* hello = message ? std::get_if<Hello>(&*message) : nullptr;
    if (hello == nullptr) {
        ++stats_.malformed_packets;
        refuse(peer, "the client does not speak this server's protocol");
    } else if (const std::optional<std::string> reason = lobby_.admit(peer, *hello, tick_, now_)) {
        refuse(peer, *reason);
    }
}

bool Authority::hear_inputs(Player& player, Bytes packet) {
    if (player.viewer) {
        prefetch_object(*player.viewer);
        player.course->prefetch_inputs();
    }
    if (!decode_inputs(stage_.game.input, packet, inputs_)) {
        return false;
    }
    if (player.viewer && inputs_.epoch == lobby_.epoch()) {
        const Tick newest{unwrap16(inputs_.newest, tick_.number)};
        const Time early = metronome_.due(newest) - now_;
        player.course->receive(inputs_, newest, early);
        player.viewer->snapshots.acknowledge(inputs_.ack);
        if (inputs_.first_copy) {
            player.viewer->timing = {newest, early};
        }
    }
    return true;
}

bool Authority::hear_message(Player& player, const Message& message) {
    if (const auto* status = std::get_if<LevelStatus>(&message)) {
        if (status->epoch != lobby_.epoch() || !player.load_deadline || player.leaving) {
            return true;
        }
        if (status->loaded) {
            give_body(player, next_spawn());
        } else {
            player.level_bytes_sent = player.level_bytes_sent.value_or(0);
        }
        return true;
    }
    const auto* game = std::get_if<GameMessage>(&message);
    if (game == nullptr || !player.joined) {
        return false;
    }
    if (hooks_.on_message && !player.leaving) {
        hooks_.on_message(player.id, game->bytes, game->sight);
    }
    return true;
}

} // namespace surefoot::detail
