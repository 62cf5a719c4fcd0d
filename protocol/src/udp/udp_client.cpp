#include "udp/client_handshake.hpp"
#include "udp/impaired_socket.hpp"
#include "udp/link_recorder.hpp"
#include "udp/session.hpp"

namespace surefoot {

using namespace detail;

class UdpClient::Host {
public:
    explicit Host(const UdpClientOptions& options)
        : timeout_(options.timeout), socket_(resolve_each_family(options.address), options.link,
                                             options.seed, options.timeline),
          handshake_(std::in_place, options.token) {
        if (timeout_ <= Time::zero()) {
            throw BadInput("a client's timeout must be above zero");
        }
        if (options.record_link) {
            recorder_ = std::make_unique<LinkRecorder>();
        }
        EnetEngine::prepare();
    }

    ImpairedSocket& socket() { return socket_; }
    [[nodiscard]] std::string recorded_link() const { return recorder_ ? recorder_->csv() : ""; }
    Session* session(PeerId peer) { return session_ && peer == server_peer ? &*session_ : nullptr; }

    void poll(Time now, Listener& listener) {
        clock_.advance(now);
        socket_.advance(now);
        for (Buffer datagram; socket_.receive(datagram);) {
            if (session_) {
                handle_sealed(datagram.bytes(), listener);
            } else if (handshake_) {
                follow(handshake_->handle(datagram.bytes()), listener);
            }
        }
        if (session_) {
            session_->run_timers(listener);
            probe_link();
        } else if (handshake_) {
            run_handshake_timers(listener);
        }
    }

    void close(std::string_view reason) {
        handshake_.reset();
        if (session_) {
            session_->close(reason);
        }
    }

    void flush() {
        if (session_ && session_->is_open()) {
            session_->flush();
        } else if (session_) {
            socket_.drain(); // The process may be about to exit.
        }
    }

private:
    void handle_sealed(Bytes datagram, Listener& listener) {
        Opened opened;
        if (session_->cipher().open(datagram, opened).has_value()) {
            return;
        }
        if (opened.kind == DatagramKind::path_probe && session_->is_open()) {
            session_->send_sealed(DatagramKind::path_echo, opened.payload.bytes());
        }
        if (opened.kind == DatagramKind::link_report && recorder_) {
            recorder_->hear(opened.payload.bytes(), clock_.now());
        }
        session_->handle(opened, listener);
    }

    void probe_link() {
        if (recorder_ && session_->is_open()) {
            if (const auto probe = recorder_->probe(clock_.now())) {
                session_->send_sealed(DatagramKind::link_probe, probe->bytes());
            }
        }
    }

    void follow(ClientHandshake::Outcome outcome, Listener& listener) {
        if (std::holds_alternative<ClientHandshake::Progress>(outcome)) {
            answered_at_ = next_request_ = clock_.now();
        } else if (const auto* failure = std::get_if<ClientHandshake::Failure>(&outcome)) {
            give_up(failure->reason, listener);
        } else if (auto* cipher = std::get_if<Cipher>(&outcome)) {
            handshake_.reset();
            session_.emplace(server_peer, std::move(*cipher),
                             SessionRules{timeout_, server_fell_silent}, clock_, socket_);
            session_->send_sealed(DatagramKind::keepalive);
            listener.connected(server_peer, {});
        }
    }

    void run_handshake_timers(Listener& listener) {
        const Time now = clock_.now();
        if (!handshake_->has_heard_server() && now > std::min(timeout_, no_answer_timeout)) {
            give_up("no answer from " + socket_.server().text(), listener);
        } else if (now - answered_at_ > timeout_) {
            give_up(handshake_->has_met_impostor()
                        ? "the server could not prove that it has the key"
                        : "timed out: the server did not finish the handshake",
                    listener);
        } else if (now >= next_request_) {
            next_request_ = now + handshake_retry;
            socket_.transmit(handshake_->request().bytes());
        }
    }

    void give_up(const std::string& reason, Listener& listener) {
        handshake_.reset();
        listener.disconnected(server_peer, reason);
    }

    Time timeout_;
    AwakeClock clock_;
    Time next_request_{};
    Time answered_at_{};
    std::unique_ptr<LinkRecorder> recorder_;
    ImpairedSocket socket_;
    std::optional<Session> session_;
    std::optional<ClientHandshake> handshake_;
};

UdpClient::UdpClient(const UdpClientOptions& options) : host_(std::make_unique<Host>(options)) {}

UdpClient::~UdpClient() {
    host_->close("the client left");
    host_->flush();
}

void UdpClient::set_link(const Link& link) { host_->socket().set_link(link); }

std::string UdpClient::recorded_link() const { return host_->recorded_link(); }

void UdpClient::poll(Time now, Listener& listener) { host_->poll(now, listener); }

void UdpClient::send(PeerId peer, Delivery delivery, Bytes packet) {
    check_packet_size(delivery, packet);
    if (Session* session = host_->session(peer)) {
        session->send(delivery, packet);
    }
}

void UdpClient::disconnect(PeerId /*peer*/, std::string_view reason) { host_->close(reason); }

void UdpClient::flush() { host_->flush(); }

std::size_t UdpClient::backlog(PeerId peer) const {
    const Session* session = host_->session(peer);
    return session != nullptr ? session->backlog() : 0;
}

Traffic UdpClient::traffic() const { return host_->socket().traffic(); }

} // namespace surefoot
