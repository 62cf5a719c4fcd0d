#include "authority/authority.hpp"

#include "authority/walks.hpp"

namespace surefoot::detail {

void Authority::connected(PeerId peer, std::string_view identity) {
    lobby_.connected(peer, identity, now_);
}

void Authority::disconnected(PeerId peer, std::string_view reason) {
    if (const std::optional<Slot> slot = players_.find(peer)) {
        if (!hold_place(*slot, reason)) {
            dismiss(*slot, reason);
        }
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
    received_with_age(peer, delivery, packet, {});
}

void Authority::received_with_age(PeerId peer, Delivery delivery, Bytes packet, Time age) {
    const std::optional<Slot> slot = players_.find(peer);
    bool made_sense = false;
    if (delivery == Delivery::unreliable) {
        made_sense = slot && hear_inputs(*slot, packet, now_ - age);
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
        return;
    }
    const std::optional<Slot> held = place_held_for(*hello);
    if (const std::optional<std::string> reason =
            held ? lobby_.readmit(*held, peer, *hello, tick_, now_)
                 : lobby_.admit(peer, *hello, hello->spectator ? Blob{} : new_rejoin_secret(),
                                tick_, now_)) {
        refuse(peer, *reason);
    } else if (held) {
        mark_away(*held);
    }
}

bool Authority::hear_inputs(Slot slot, Bytes packet, Time arrival) {
    fetch_for_inputs(players_, slot);
    Timeline* timeline = players_.timelines.find(slot);
    if (!decode_inputs(context_.game.input, packet, inputs_,
                       timeline != nullptr ? std::optional(timeline->inputs_through())
                                           : std::nullopt)) {
        return false;
    }
    if (Viewer* viewer = players_.viewers.find(slot);
        viewer != nullptr && inputs_.epoch == viewer->snapshots().epoch()) {
        const Tick newest{unwrap16(inputs_.newest, tick_.number)};
        const Time early = metronome_.due(newest) - arrival;
        if (timeline != nullptr) {
            timeline->receive(inputs_, newest, early);
        }
        viewer->hear(inputs_, {newest, early});
    }
    return true;
}

bool Authority::hear_message(Slot slot, const Message& message) {
    const Player& player = players_[slot];
    if (const auto* status = std::get_if<LevelStatus>(&message)) {
        ClientConnection& connection = players_.connections[slot];
        if (status->welcome != connection.welcome || !connection.load_deadline || player.leaving) {
            return true;
        }
        if (status->loaded) {
            enter(slot);
        } else {
            connection.level_bytes_sent = connection.level_bytes_sent.value_or(0);
        }
        return true;
    }
    if (const auto* spectate = std::get_if<Spectate>(&message);
        spectate != nullptr && player.is_spectator) {
        Spectate& spectating = players_.connections[slot].spectating;
        spectating = {spectate->player,
                      spectate->player == PlayerId::none ? spectate->place : spectating.place};
        return true;
    }
    const auto* game = std::get_if<GameMessage>(&message);
    if (game == nullptr || !player.joined) {
        return false;
    }
    // Rules would judge it from a confirmed state that lies in the past.
    const Timeline* timeline = players_.timelines.find(slot);
    rewind_.blind(timeline != nullptr && timeline->behind() > context_.grace ? player.id
                                                                             : PlayerId::none);
    const bool made_sense = player.leaving || hear_game_message(player.id, *game);
    rewind_.blind(PlayerId::none);
    return made_sense;
}

bool Authority::hear_game_message(PlayerId from, const GameMessage& message) {
    if (!message.type) {
        hooks_.call(server_.on_message, from, Bytes(message.bytes), message.sight);
        return true;
    }
    ValueRoom value;
    const auto type = static_cast<std::size_t>(*message.type);
    if (!message.unpack(context_.game, value) || !message_hooks_[type]) {
        return false;
    }
    hooks_.call(message_hooks_[type], from, static_cast<const void*>(&value), message.sight);
    return true;
}

} // namespace surefoot::detail
