#include "udp/server_endpoint.hpp"
#include "udp/socket.hpp"

namespace surefoot {

using namespace detail;

class UdpServer::Host final : public ServerEndpoint::Outlet {
public:
    explicit Host(const UdpServerOptions& options)
        : endpoint(options, *this),
          socket(resolve_host(options.bind, options.port), options.socket_buffer_bytes),
          granted_buffer_bytes(socket.receive_buffer_bytes()),
          reads_per_poll_(2048 + 4 * options.max_connections) {}

    bool transmit(const Address& to, Bytes datagram) override { return socket.send(to, datagram); }

    void poll(Time now, Listener& listener) {
        using Status = Socket::Received::Status;
        endpoint.begin_poll(now);
        for (int read = 0; read < reads_per_poll_; ++read) {
            const Socket::Received received = socket.receive(room_);
            if (received.status == Status::nothing) {
                break;
            }
            if (received.status == Status::error) {
                endpoint.count(Drop::socket_error);
            } else {
                endpoint.handle(received.from, received.bytes, listener);
            }
        }
        endpoint.end_poll(listener);
    }

    ServerEndpoint endpoint;
    Socket socket;
    int granted_buffer_bytes;

private:
    int reads_per_poll_;
    std::array<std::byte, largest_udp_payload> room_{};
};

UdpServer::UdpServer(const UdpServerOptions& options) : host_(std::make_unique<Host>(options)) {}

UdpServer::~UdpServer() { host_->endpoint.disconnect_all("the server shut down"); }

std::uint16_t UdpServer::port() const { return host_->socket.address().port; }

void UdpServer::wait(Time at_most) { host_->socket.wait(at_most); }

UdpServerStats UdpServer::stats() const {
    UdpServerStats stats = host_->endpoint.stats();
    stats.socket_buffer_bytes = host_->granted_buffer_bytes;
    return stats;
}

void UdpServer::poll(Time now, Listener& listener) { host_->poll(now, listener); }

void UdpServer::send(PeerId peer, Delivery delivery, Bytes packet) {
    host_->endpoint.send(peer, delivery, packet);
}

void UdpServer::disconnect(PeerId peer, std::string_view reason) {
    host_->endpoint.disconnect(peer, reason);
}

void UdpServer::flush() { host_->endpoint.flush(); }

std::size_t UdpServer::backlog(PeerId peer) const { return host_->endpoint.backlog(peer); }

Traffic UdpServer::traffic() const { return host_->endpoint.traffic(); }

} // namespace surefoot
