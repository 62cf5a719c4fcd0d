#include "authority/authority.hpp"

namespace surefoot::detail {

void Authority::connected(PeerId peer, std::string_view identity) {
    lobby_.connected(peer, identity, now_);
}

void Authority::disconnected(PeerId peer, std::string_view reason) {
    if (const std::optional<Slot> slot = players_.find(peer)) {
        dismiss(*slot, reason);
    } else {
        refuse(peer, reason);
    }
}

void Authority::refuse(PeerId peer, std::string_view reason) {
    transport_.disconnect(peer, reason);
    lobby_.forget(peer);
    ++stats_.refused_clients;
    hooks_.call(server_.on_refuse, reason);
}

void Authority::received(PeerId peer, Delivery delivery, Bytes packet) {
    const std::optional<Slot> slot = players_.find(peer);
    bool made_sense = false;
    if (delivery == Delivery::unreliable) {
        made_sense = slot && hear_inputs(*slot, packet);
    } else if (!slot) {
        hear_stranger(peer, packet);
        return;
    } else if (const std::optional<Message> message = decode_message(packet)) {
        made_sense = hear_message(*slot, *message);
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

bool Authority::hear_inputs(Slot slot, Bytes packet) {
    if (!decode_inputs(context_.game.input, packet, inputs_)) {
        return false;
    }
    if (Viewer* viewer = players_.viewers.find(slot);
        viewer != nullptr && inputs_.epoch == viewer->snapshots().epoch()) {
        const Tick newest{unwrap16(inputs_.newest, tick_.number)};
        const Time early = metronome_.due(newest) - now_;
        players_.timelines[slot].receive(inputs_, newest, early);
        viewer->hear(inputs_, {newest, early});
    }
    return true;
}

bool Authority::hear_message(Slot slot, const Message& message) {
    const Player& player = players_[slot];
    if (const auto* status = std::get_if<LevelStatus>(&message)) {
        ClientConnection& connection = players_.connections[slot];
        if (status->welcome != connection.welcome || player.is_playing || player.leaving) {
            return true;
        }
        if (status->loaded) {
            enter(slot, next_spawn());
        } else {
            connection.level_bytes_sent = connection.level_bytes_sent.value_or(0);
        }
        return true;
    }
    const auto* game = std::get_if<GameMessage>(&message);
    if (game == nullptr || !player.joined) {
        return false;
    }
    if (!player.leaving) {
        hooks_.call(server_.on_message, player.id, Bytes(game->bytes), game->sight);
    }
    return true;
}

} // namespace surefoot::detail
