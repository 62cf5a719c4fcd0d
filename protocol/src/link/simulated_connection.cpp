#include "link/simulated_connection.hpp"

#include "wire/text.hpp"

namespace surefoot::detail {
namespace {

using Kind = Parcel::Kind;

std::size_t wire_bytes(Kind kind, Bytes payload) {
    constexpr std::size_t enet_send_bytes = 9;
    constexpr std::size_t enet_acknowledgement_bytes = 10;
    switch (kind) {
    case Kind::knock: return knock_bytes;
    case Kind::challenge: return challenge_bytes;
    case Kind::join: return join_bytes;
    case Kind::accept: return accept_bytes;
    case Kind::piece:
    case Kind::last_piece: return seal_bytes + enet_send_bytes + payload.size();
    case Kind::acknowledgement: return seal_bytes + enet_acknowledgement_bytes;
    default: return seal_bytes + payload.size();
    }
}

} // namespace

bool Station::receive(Parcel& parcel) {
    while (const Parcel* arrived = inbox.pop(*network_time)) {
        traffic.bytes_received += arrived->wire_bytes;
        if (arrived->kind != Kind::duplicate) {
            parcel = *arrived;
            return true;
        }
    }
    return false;
}

SimulatedConnection::SimulatedConnection(PeerId client, Direction direction, Lane lane,
                                         Station& home, Station& remote)
    : client_(client), direction_(direction), lane_(std::move(lane)), home_(&home),
      remote_(&remote), last_heard_(home.awake.now()) {}

bool SimulatedConnection::is_finished() const {
    const bool abandoned = remote_ == nullptr && home_->awake.now() - last_heard_ > default_timeout;
    return phase_ == Phase::closed || (phase_ == Phase::greeting && abandoned);
}

void SimulatedConnection::handle(const Parcel& parcel, Transport::Listener& listener) {
    last_heard_ = home_->awake.now();
    if (phase_ < Phase::open) {
        shake_hands(parcel.kind, listener);
    }
    if (phase_ == Phase::open) {
        deliver(parcel, listener);
    } else if (phase_ == Phase::saying_goodbye && parcel.kind != Kind::goodbye) {
        transmit(Kind::goodbye, bytes_of(goodbye_));
    }
}

void SimulatedConnection::shake_hands(Kind kind, Transport::Listener& listener) {
    if (kind == Kind::knock) {
        transmit(Kind::challenge);
    } else if (kind == Kind::join) {
        transmit(Kind::accept);
    } else if (kind == Kind::challenge) {
        if (phase_ == Phase::greeting) {
            phase_ = Phase::joining;
            transmit(Kind::join);
        }
    } else {
        phase_ = Phase::open;
        if (is_client()) {
            transmit(Kind::keepalive);
        }
        listener.connected(peer(), {});
    }
}

void SimulatedConnection::deliver(const Parcel& parcel, Transport::Listener& listener) {
    switch (parcel.kind) {
    case Kind::unreliable:
        listener.received(peer(), Delivery::unreliable, parcel.payload.bytes());
        break;
    case Kind::piece:
    case Kind::last_piece:
        transmit(Kind::acknowledgement, {}, parcel.number);
        stream_.receive(parcel.number, parcel.payload.bytes(), parcel.kind == Kind::last_piece);
        while (const auto packet = phase_ == Phase::open ? stream_.next_packet() : std::nullopt) {
            listener.received(peer(), Delivery::reliable, *packet);
        }
        break;
    case Kind::acknowledgement: stream_.acknowledge(parcel.number, home_->awake.now()); break;
    case Kind::goodbye: end(text_of(parcel.payload.bytes()), listener); break;
    default: break;
    }
}

void SimulatedConnection::run_timers(Transport::Listener& listener) {
    const Time now = home_->awake.now();
    started_at_ = started_at_.value_or(*home_->network_time);
    const Time silence = now - last_heard_;
    if (phase_ == Phase::saying_goodbye && now - goodbye_at_ > goodbye_linger) {
        phase_ = Phase::closed;
    }
    if (phase_ > Phase::open || (phase_ < Phase::open && !is_client())) {
        return;
    }
    if (phase_ == Phase::greeting && silence > no_answer_timeout) {
        end("no answer from the server", listener);
    } else if (silence > default_timeout) {
        const std::string_view reason = is_client() ? server_fell_silent : client_fell_silent;
        disconnect(reason);
        listener.disconnected(peer(), reason);
    } else if (phase_ == Phase::open) {
        send_due_pieces();
        if (now - last_sent_ >= keepalive_interval) {
            transmit(Kind::keepalive);
        }
    } else if (now - last_sent_ >= handshake_retry) {
        transmit(phase_ == Phase::greeting ? Kind::knock : Kind::join);
    }
}

void SimulatedConnection::send(Delivery delivery, Bytes packet) {
    if (phase_ != Phase::open) {
        return;
    }
    if (delivery == Delivery::unreliable) {
        transmit(Kind::unreliable, packet);
    } else {
        stream_.queue(packet);
        send_due_pieces();
    }
}

void SimulatedConnection::disconnect(std::string_view reason) {
    if (phase_ != Phase::open) {
        phase_ = is_client() && phase_ < Phase::open ? Phase::closed : phase_;
        return;
    }
    stream_.window().open_wide();
    send_due_pieces();
    phase_ = Phase::saying_goodbye;
    goodbye_ = printable(reason, max_reason_bytes);
    goodbye_at_ = home_->awake.now();
    for (int copy = 0; copy < goodbye_copies; ++copy) {
        transmit(Kind::goodbye, bytes_of(goodbye_));
    }
}

std::size_t SimulatedConnection::backlog() const {
    return phase_ == Phase::open ? stream_.backlog() : 0;
}

void SimulatedConnection::end(std::string_view reason, Transport::Listener& listener) {
    phase_ = Phase::closed;
    listener.disconnected(peer(), reason);
}

void SimulatedConnection::send_due_pieces() {
    constexpr Time polling = std::chrono::milliseconds(50);
    stream_.send_due(home_->awake.now(), lane_.slow_round_trip(age()) + polling,
                     [this](std::uint64_t number, const SimulatedStream::Piece& piece) {
                         transmit(piece.ends_packet ? Kind::last_piece : Kind::piece, piece.bytes,
                                  number);
                     });
}

void SimulatedConnection::transmit(Kind kind, Bytes payload, std::uint64_t number) {
    const std::size_t bytes = wire_bytes(kind, payload);
    home_->traffic.bytes_sent += bytes;
    last_sent_ = home_->awake.now();
    if (remote_ == nullptr) {
        return;
    }
    for (const Time delay : lane_.next_fate(age(), bytes)) {
        Parcel& parcel = remote_->inbox.push(*home_->network_time + delay);
        parcel.client = client_;
        parcel.kind = kind;
        parcel.number = number;
        parcel.wire_bytes = bytes;
        parcel.payload.assign(payload);
        kind = Kind::duplicate;
    }
}

} // namespace surefoot::detail
