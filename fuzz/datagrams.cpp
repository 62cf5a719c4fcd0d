// Both ends of the UDP transport, before and behind the decryption. The input is a list of moves.

#include "harness/target.hpp"
#include "link/reader.hpp"
#include "udp/client_handshake.hpp"
#include "udp/server_endpoint.hpp"
#include <enet/enet.h>

#include <utility>

namespace surefoot::fuzz {
namespace {

using namespace detail;
using namespace std::string_literals;

/// Each is followed by an argument byte, a length byte, and that many bytes.
enum class Move : char {
    /// Delivers what both ends have sent.
    deliver,
    /// Delivers copies that differ by the bytes, and keeps the true ones.
    alter,
    lose,
    junk,
    /// The client seals the bytes as they are.
    seal,
    send,
    wait,
    change_address,
    kick,
    new_client,
    count,
};

struct Events final : Transport::Listener {
    void connected(PeerId peer, std::string_view /*identity*/) override {
        newest = peer;
        ++count;
    }
    void received(PeerId /*peer*/, Delivery delivery, Bytes packet) override {
        check_packet_size(delivery, packet);
        ++count;
    }
    void disconnected(PeerId /*peer*/, std::string_view /*reason*/) override { ++count; }

    PeerId newest{};
    int count = 0;
};

class Game final : ServerEndpoint::Outlet, DatagramSink {
public:
    explicit Game(bool has_key)
        : has_key_(has_key), server_({.max_connections = 2,
                                      .key = has_key ? std::optional(ServerKey{}) : std::nullopt,
                                      .limits = {.half_open_connections = 2,
                                                 .connections_per_address = 2,
                                                 .packets_per_second = 50,
                                                 .message_bytes = 4000,
                                                 .backlog_bytes = 20'000}},
                                     *this) {
        start_client();
    }

    void play(Move move, std::uint8_t argument, Bytes bytes) {
        switch (move) {
        case Move::deliver: deliver(); break;
        case Move::alter: alter(argument, bytes); break;
        case Move::lose: (argument % 2 == 0 ? up_ : down_).clear(); break;
        case Move::junk: forge(bytes); break;
        case Move::seal: seal(argument, bytes); break;
        case Move::send: send(argument); break;
        case Move::wait: wait(argument); break;
        case Move::change_address: address_ = {argument / 16U, argument}; break;
        case Move::kick: server_.disconnect(at_server_.newest, text_of(bytes)); break;
        default: start_client();
        }
    }

private:
    void transmit(const Address& /*to*/, Bytes datagram) override { down_.emplace_back(datagram); }
    void transmit(Bytes datagram) override { up_.emplace_back(datagram); }

    void start_client() {
        const auto expires = std::chrono::system_clock::now() + std::chrono::hours(1);
        session_.reset();
        handshake_.emplace(has_key_ ? make_token({}, "player", expires) : "");
        transmit(handshake_->request().bytes());
    }

    void deliver() {
        for (const Buffer& datagram : std::exchange(up_, {})) {
            server_.handle(address_, datagram.bytes(), at_server_);
        }
        server_.end_poll(at_server_);
        for (const Buffer& datagram : std::exchange(down_, {})) {
            hand_to_client(datagram.bytes());
        }
        if (session_) {
            session_->run_timers(at_client_);
        } else {
            transmit(handshake_->request().bytes());
        }
    }

    void hand_to_client(Bytes datagram) {
        if (!session_) {
            ClientHandshake::Outcome outcome = handshake_->handle(datagram);
            if (auto* cipher = std::get_if<Cipher>(&outcome)) {
                session_.emplace(server_peer, std::move(*cipher), SessionRules{}, clock_,
                                 static_cast<DatagramSink&>(*this));
                session_->send_sealed(DatagramKind::keepalive);
            }
        } else if (Opened opened; !session_->cipher().open(datagram, opened).has_value()) {
            if (opened.kind == DatagramKind::path_probe) {
                session_->send_sealed(DatagramKind::path_echo, opened.payload.bytes());
            }
            session_->handle(opened, at_client_);
        }
    }

    void forge(Bytes datagram) {
        const int events = at_server_.count + at_client_.count;
        server_.handle(address_, datagram, at_server_);
        hand_to_client(datagram);
        expect(at_server_.count + at_client_.count == events, "a forgery causes no event");
    }

    void alter(std::size_t offset, Bytes changes) {
        for (const std::vector<Buffer>* queue : {&up_, &down_}) {
            if (queue->empty()) {
                continue;
            }
            const Bytes original = queue->back().bytes();
            std::vector<std::byte> altered(original.begin(), original.end());
            altered.resize(std::max(altered.size(), offset + changes.size()));
            for (std::size_t at = 0; at < changes.size(); ++at) {
                altered[offset + at] ^= changes[at];
            }
            if (!std::ranges::equal(altered, original)) {
                forge(altered);
            }
        }
    }

    void seal(std::uint8_t kind, Bytes payload) {
        if (session_) {
            session_->send_sealed(static_cast<DatagramKind>(kind), payload);
        }
    }

    void send(std::uint8_t argument) {
        const Delivery delivery = argument < 32 ? Delivery::unreliable : Delivery::reliable;
        const std::vector<std::byte> packet(std::size_t{argument} * 32);
        server_.send(at_server_.newest, delivery, packet);
        if (session_) {
            session_->send(delivery, packet);
        }
    }

    void wait(int steps) {
        constexpr int step_ms = 100;
        for (; steps > 0; --steps) {
            now_ += std::chrono::milliseconds(step_ms);
            enet_time_set(enet_time_get() + step_ms);
            server_.begin_poll(now_);
            clock_.advance(now_);
        }
    }

    bool has_key_;
    ServerEndpoint server_;
    Events at_server_;
    Events at_client_;
    Address address_{1, 1};
    Time now_{};
    AwakeClock clock_;
    std::optional<ClientHandshake> handshake_;
    std::optional<Session> session_;
    std::vector<Buffer> up_;
    std::vector<Buffer> down_;
};

std::string move(Move kind, int argument = 0, const std::string& bytes = "") {
    return std::string{static_cast<char>(kind), static_cast<char>(argument),
                       static_cast<char>(bytes.size())} +
           bytes;
}

std::string sealed(DatagramKind kind, const std::string& payload) {
    return move(Move::seal, static_cast<int>(kind), payload);
}

} // namespace

void run(Bytes input) {
    Reader reader(input);
    Game game(reader.take_number(1) % 2 == 1);
    for (int moves = 0; moves < 200 && !reader.rest().empty(); ++moves) {
        const auto kind = static_cast<Move>(reader.take_number(1) % static_cast<int>(Move::count));
        const auto argument = static_cast<std::uint8_t>(reader.take_number(1));
        game.play(kind, argument, reader.take(reader.take_number(1)));
    }
}

std::vector<std::string> seeds() {
    const std::string deliver = move(Move::deliver);
    const std::string alter = move(Move::alter, 5, "x");
    const std::string join = alter + deliver + alter + deliver + alter + deliver;
    const std::string piece = "tt\x86\0\0\1\0\3\1hi"s;
    const std::string acknowledgement = "tt\1\0\0\1\0\1tt"s;
    const std::vector<std::string> stories{
        move(Move::send, 99) + move(Move::lose) + deliver + move(Move::wait, 9) + deliver,
        sealed(DatagramKind::reliable, piece) + deliver,
        move(Move::send, 99) + sealed(DatagramKind::reliable, acknowledgement) + deliver,
        move(Move::change_address, 99) + move(Move::send, 9) + deliver + deliver,
        sealed(DatagramKind::goodbye, "bye") + deliver + move(Move::new_client) + join,
        move(Move::kick, 0, "out") + move(Move::junk, 0, std::string(30, '\xb0')) + deliver,
    };
    std::vector<std::string> inputs;
    for (const std::string& story : stories) {
        for (const char has_key : {'\0', '\1'}) {
            inputs.push_back(std::string{has_key}.append(join).append(story));
        }
    }
    return inputs;
}

} // namespace surefoot::fuzz
