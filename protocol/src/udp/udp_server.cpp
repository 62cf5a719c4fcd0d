#include "udp/server_endpoint.hpp"
#include "udp/socket.hpp"

namespace surefoot {

using namespace detail;
using os::Batch;

class UdpServer::Host final : public ServerEndpoint::Outlet {
public:
    explicit Host(const UdpServerOptions& options)
        : endpoint(options, *this),
          socket(resolve_host(options.bind, options.port), options.socket_buffer_bytes),
          granted_buffer_bytes(socket.receive_buffer_bytes()),
          granted_send_buffer_bytes(socket.send_buffer_bytes()),
          knows_arrivals_(Batch::note_arrivals(socket)),
          reads_per_poll_(2048 + 4 * options.max_connections) {}

    void transmit(const Address& to, Bytes datagram) override {
        outgoing_.add(to, datagram);
        if (outgoing_.is_full()) {
            send_batch();
        }
    }

    void poll(Time now, Listener& listener) {
        endpoint.begin_poll(now);
        const Batch::ArrivalClock::time_point began = Batch::ArrivalClock::now();
        for (std::size_t read = 0; read < reads_per_poll_; read += Batch::capacity) {
            const bool succeeded = incoming_.receive(socket);
            endpoint.handle(incoming_, listener, began);
            if (!succeeded) {
                endpoint.count(Drop::socket_error);
            } else if (!incoming_.is_full()) {
                break;
            }
        }
        endpoint.end_poll(listener);
        send_batch();
    }

    [[nodiscard]] Time poll_interval() const {
        // Waking for each datagram would cost a full server more than its ticks do.
        constexpr Time shortest = std::chrono::milliseconds(3);
        constexpr Time longest = std::chrono::milliseconds(20);
        // A few of a client's datagrams, which the system charges far above their size.
        constexpr std::int64_t buffer_bytes_each = 4096;
        if (!knows_arrivals_ || endpoint.is_busy()) {
            return shortest;
        }
        const std::int64_t needed = buffer_bytes_each * std::max(endpoint.connections(), 1);
        return std::clamp(longest * granted_buffer_bytes / needed, shortest, longest);
    }

    void send_batch() { endpoint.count(Drop::socket_error, outgoing_.send(socket)); }

    ServerEndpoint endpoint;
    Socket socket;
    int granted_buffer_bytes;
    int granted_send_buffer_bytes;

private:
    bool knows_arrivals_;
    std::size_t reads_per_poll_;
    Batch incoming_;
    Batch outgoing_;
};

UdpServer::UdpServer(const UdpServerOptions& options) : host_(std::make_unique<Host>(options)) {}

UdpServer::~UdpServer() {
    host_->endpoint.disconnect_all("the server shut down");
    host_->send_batch();
}

std::uint16_t UdpServer::port() const { return host_->socket.address().port; }

void UdpServer::wait(Time at_most) { host_->socket.wait(at_most); }

Time UdpServer::poll_interval() const { return host_->poll_interval(); }

UdpServerStats UdpServer::stats() const {
    UdpServerStats stats = host_->endpoint.stats();
    stats.socket_buffer_bytes = host_->granted_buffer_bytes;
    stats.send_buffer_bytes = host_->granted_send_buffer_bytes;
    return stats;
}

void UdpServer::poll(Time now, Listener& listener) { host_->poll(now, listener); }

void UdpServer::send(PeerId peer, Delivery delivery, Bytes packet) {
    host_->endpoint.send(peer, delivery, packet);
}

void UdpServer::disconnect(PeerId peer, std::string_view reason) {
    host_->endpoint.disconnect(peer, reason);
}

void UdpServer::flush() {
    host_->endpoint.flush();
    host_->send_batch();
}

std::size_t UdpServer::backlog(PeerId peer) const { return host_->endpoint.backlog(peer); }

std::size_t UdpServer::useful_backlog(PeerId peer) const {
    return host_->endpoint.useful_backlog(peer);
}

Traffic UdpServer::traffic() const { return host_->endpoint.traffic(); }

} // namespace surefoot
