// ENet has no interface for running without a socket, so this file makes one from its hooks. The
// host's socket is invalid: a send fails, harmlessly, after the compressor hook has copied the
// frame. To hand a frame in, the host borrows a local socket on which a byte is waiting, and the
// intercept hook swaps the frame for that byte.
//
// No other file includes ENet. This one uses its structures, so CMakeLists.txt takes only the
// versions that it was checked against.

#include "udp/enet_engine.hpp"

#include "link/reader.hpp"
#include "os/socket.hpp"

#include <surefoot/error.hpp>

#include <enet/enet.h>

#include <cstring>
#include <utility>

namespace surefoot::detail {
namespace {

constexpr enet_uint32 never = UINT32_MAX;
/// Until one is measured. With ENet's 500, each early loss would delay a join by over half a
/// second.
constexpr enet_uint32 first_round_trip_ms = 200;
constexpr std::size_t time_bytes = 2;
constexpr std::size_t max_frame_bytes = max_datagram_bytes - seal_bytes;
static_assert(EnetEngine::max_piece_bytes + sizeof(ENetProtocolHeader) +
                  sizeof(ENetProtocolSendFragment) <=
              max_frame_bytes + time_bytes);

constexpr enet_uint8 acknowledge_command = ENET_PROTOCOL_COMMAND_ACKNOWLEDGE;
constexpr enet_uint8 send_command =
    enet_uint8{ENET_PROTOCOL_COMMAND_SEND_RELIABLE} | ENET_PROTOCOL_COMMAND_FLAG_ACKNOWLEDGE;

void start_enet() {
    static const bool started = enet_initialize() == 0;
    if (!started) {
        throw Error("ENet could not start");
    }
}

os::Doorbell& doorbell() {
    thread_local os::Doorbell bell;
    return bell;
}

std::uint16_t swap_bytes(std::uint64_t number) {
    return static_cast<std::uint16_t>((number & 0xffU) << 8U | (number >> 8U & 0xffU));
}

/// Copies the commands that ENet may see. False at anything but a piece or an acknowledgement.
/// ENet's own bound on early pieces would also refuse the one that all wait for, and so never
/// clear.
bool screen_commands(Bytes commands, std::uint16_t last_in_order, std::uint16_t max_pieces_ahead,
                     Buffer& screened) {
    for (Reader reader(commands); !reader.rest().empty();) {
        const Bytes start = reader.rest();
        const std::uint64_t command = reader.take_number(1);
        const std::uint64_t channel = reader.take_number(1);
        const auto ahead =
            static_cast<std::int16_t>(swap_bytes(reader.take_number(2)) - last_in_order);
        const bool is_piece = command == send_command;
        reader.take(is_piece ? swap_bytes(reader.take_number(2)) : 4);
        if (!reader.is_whole() || channel != 0 || (!is_piece && command != acknowledge_command)) {
            return false;
        }
        if (!is_piece || ahead <= max_pieces_ahead) {
            screened.append(start.first(start.size() - reader.rest().size()));
        }
    }
    return true;
}

/// Visits the unacknowledged pieces, starting with the one whose last try is oldest.
template <class Visit> void for_each_sent(ENetPeer& peer, Visit visit) {
    ENetList* sent = &peer.sentReliableCommands;
    for (ENetListIterator node = enet_list_begin(sent); node != enet_list_end(sent);
         node = enet_list_next(node)) {
        visit(*reinterpret_cast<ENetOutgoingCommand*>(node));
    }
}

} // namespace

/// A packet owns it, until ENet frees the packet.
struct EnetEngine::Receipt {
    EnetEngine* engine;
    CongestionWindow::Departure departure{};
};

struct EnetEngine::Hooks {
    static std::size_t ENET_CALLBACK copy_frame(void* context, const ENetBuffer* buffers,
                                                std::size_t count, std::size_t /*total*/,
                                                enet_uint8* /*out*/, std::size_t /*room*/) {
        EnetEngine& engine = *static_cast<EnetEngine*>(context);
        engine.apart_->in_transit.append_number(swap_bytes(engine.host_->serviceTime), time_bytes);
        for (const ENetBuffer& buffer : std::span(buffers, count)) {
            engine.apart_->in_transit.append(
                {static_cast<const std::byte*>(buffer.data), buffer.dataLength});
        }
        return 0;
    }

    static int ENET_CALLBACK swap_in_datagram(ENetHost* host, ENetEvent* /*event*/) {
        const Bytes datagram =
            static_cast<EnetEngine*>(host->compressor.context)->apart_->in_transit.bytes();
        std::memcpy(host->receivedData, datagram.data(), datagram.size());
        host->receivedDataLength = datagram.size();
        host->receivedAddress = host->peers->address;
        host->peerCount = 1;
        host->socket = ENET_SOCKET_NULL;
        return 0;
    }

    static void ENET_CALLBACK count_acknowledged(ENetPacket* packet) {
        const std::unique_ptr<Receipt> receipt(static_cast<Receipt*>(packet->userData));
        EnetEngine& engine = *receipt->engine;
        engine.apart_->window.acknowledged(receipt->departure, engine.apart_->absorbing_at);
        engine.unacknowledged_bytes_ -= packet->dataLength;
        --engine.unacknowledged_pieces_;
    }
};

void EnetEngine::prepare() { doorbell(); }

EnetEngine::EnetEngine(std::uint16_t max_pieces_ahead) : max_pieces_ahead_(max_pieces_ahead) {
    start_enet();
    host_ = enet_host_create(nullptr, 1, 1, 0, 0);
    const ENetAddress nowhere{};
    if (host_ != nullptr) {
        enet_socket_destroy(std::exchange(host_->socket, ENET_SOCKET_NULL));
        host_->mtu = max_frame_bytes + time_bytes;
    }
    if (host_ == nullptr || enet_host_connect(host_, &nowhere, 1, 0) == nullptr) {
        enet_host_destroy(host_);
        throw Error("cannot make an ENet host: out of sockets or memory");
    }
    host_->maximumPacketSize = max_piece_bytes;
    host_->maximumWaitingData = 2 * max_piece_bytes * max_pieces_ahead;
    host_->compressor = {this, Hooks::copy_frame, nullptr, nullptr};
    host_->intercept = Hooks::swap_in_datagram;
    start_connected();
}

EnetEngine::~EnetEngine() { enet_host_destroy(host_); }

// Our own handshake has been made, so ENet's is dropped. Pings and timeouts are ours as well.
void EnetEngine::start_connected() {
    ENetPeer& peer = *host_->peers;
    ENetChannel* channel = std::exchange(peer.channels, nullptr);
    enet_peer_reset(&peer);
    peer.channels = channel;
    peer.channelCount = 1;
    peer.state = ENET_PEER_STATE_CONNECTED;
    host_->connectedPeers = 1;
    peer.outgoingPeerID = 0;
    peer.incomingSessionID = peer.outgoingSessionID = 0;
    peer.packetThrottleDeceleration = 0;
    peer.windowSize = 2 * CongestionWindow::largest_bytes; // so that only ours holds pieces back
    peer.roundTripTime = first_round_trip_ms;
    enet_peer_ping_interval(&peer, never);
    enet_peer_timeout(&peer, 0, never, never);
}

void EnetEngine::queue(Bytes piece) {
    apart_->waiting_pieces.emplace_back(piece.begin(), piece.end());
    has_waiting_pieces_ = true;
    unacknowledged_bytes_ += piece.size();
    ++unacknowledged_pieces_;
}

bool EnetEngine::release_waiting_pieces(Time now) {
    auto& waiting = apart_->waiting_pieces;
    const std::size_t before = waiting.size();
    while (!waiting.empty() && apart_->window.has_room_for(waiting.front().size(), now)) {
        const std::vector<std::byte>& piece = waiting.front();
        auto receipt = std::make_unique<Receipt>(Receipt{this});
        ENetPacket* packet =
            enet_packet_create(piece.data(), piece.size(), ENET_PACKET_FLAG_RELIABLE);
        if (packet == nullptr || enet_peer_send(host_->peers, 0, packet) != 0) {
            enet_packet_destroy(packet);
            throw Error("ENet could not queue a packet");
        }
        receipt->departure = apart_->window.sent(piece.size(), now);
        packet->userData = receipt.release();
        packet->freeCallback = Hooks::count_acknowledged;
        waiting.pop_front();
    }
    has_waiting_pieces_ = !waiting.empty();
    return waiting.size() < before;
}

// Returns whether any piece is to be sent again now.
bool EnetEngine::tame_retries() {
    ENetPeer& peer = *host_->peers;
    // Each piece's wait stays near the round trip, where ENet would double it without end.
    const enet_uint32 longest = std::clamp<enet_uint32>(peer.roundTripTime * 5 / 4 + 50, 250, 2000);
    const enet_uint32 shortest = std::min(peer.roundTripTime + 40, longest);
    // ENet's clock is the wall clock, so a step back makes a piece due too.
    const enet_uint32 now = enet_time_get();
    const auto is_due = [now](const ENetOutgoingCommand& piece) {
        return now - piece.sentTime >= piece.roundTripTimeout;
    };
    std::size_t in_transit = 0;
    for_each_sent(peer, [&](ENetOutgoingCommand& piece) {
        // ENet 1.3.18 shifts by this count, which steady retries would take past an int's width.
        piece.sendAttempts = std::min<enet_uint16>(piece.sendAttempts, 16);
        piece.roundTripTimeout = std::clamp(piece.roundTripTimeout, shortest, longest);
        in_transit += is_due(piece) ? 0U : piece.fragmentLength;
    });
    // In a window that has shrunk, retries take turns. ENet's own window would put the newest
    // first, and so could starve for good the piece that the receiver waits for.
    bool any_retry = false;
    for_each_sent(peer, [&](ENetOutgoingCommand& piece) {
        if (is_due(piece)) {
            in_transit += piece.fragmentLength;
            const bool fits = in_transit <= apart_->window.bytes();
            piece.sentTime = now - longest;
            piece.roundTripTimeout = fits ? piece.roundTripTimeout : never;
            any_retry = any_retry || fits;
        }
    });
    peer.nextTimeout = now;
    return any_retry;
}

void EnetEngine::emit_frames(const std::function<void(Bytes)>& emit) {
    // Only `service` retries, but it also tries to read. Either call stops after one frame.
    for (bool retry = tame_retries();; retry = false) {
        apart_->in_transit.assign({});
        if (retry) {
            enet_host_service(host_, nullptr, 0);
        } else {
            enet_host_flush(host_);
        }
        if (apart_->in_transit.size() == 0) {
            return;
        }
        emit(apart_->in_transit.bytes());
    }
}

bool EnetEngine::absorb_frame(Bytes frame, Time now) {
    apart_->absorbing_at = now;
    Reader reader(frame);
    apart_->in_transit.assign({});
    apart_->in_transit.append_number(swap_bytes(ENET_PROTOCOL_HEADER_FLAG_SENT_TIME), 2);
    apart_->in_transit.append(reader.take(time_bytes));
    const std::uint16_t last_in_order = host_->peers->channels->incomingReliableSequenceNumber;
    if (!reader.is_whole() ||
        !screen_commands(reader.rest(), last_in_order, max_pieces_ahead_, apart_->in_transit)) {
        return false;
    }
    // The peer is hidden until the hook runs, so that acknowledgements wait and share a frame.
    host_->socket = static_cast<ENetSocket>(doorbell().ring());
    host_->peerCount = 0;
    enet_host_service(host_, nullptr, 0);
    host_->peerCount = 1;
    host_->socket = ENET_SOCKET_NULL;
    return true;
}

bool EnetEngine::next_piece(Buffer& piece) {
    ENetPacket* packet = enet_peer_receive(host_->peers, nullptr);
    if (packet == nullptr) {
        return false;
    }
    piece.assign(std::as_bytes(std::span(packet->data, packet->dataLength)));
    enet_packet_destroy(packet);
    return true;
}

} // namespace surefoot::detail
