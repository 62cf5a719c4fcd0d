#pragma once

#include "udp/address.hpp"

#include <surefoot/transport.hpp>

namespace surefoot::detail {

/// Room for any UDP datagram.
inline constexpr std::size_t largest_udp_payload = 65536;

/// A UDP socket that never blocks.
class Socket {
public:
    struct Received {
        enum class Status : std::uint8_t { datagram, nothing, error };

        Status status = Status::nothing;
        Address from{};
        Bytes bytes{};
    };

    /// Throws `Error` with the system's reason.
    explicit Socket(const Address& local, int buffer_bytes = 256 * 1024);
    ~Socket();
    Socket(const Socket&) = delete;
    Socket& operator=(const Socket&) = delete;

    /// Whether the system took it.
    bool send(const Address& to, Bytes datagram);
    /// A datagram that does not fit in `room` is cut short.
    Received receive(std::span<std::byte> room);
    /// Blocks until a datagram or a signal arrives, or the time is up.
    void wait(Time at_most);

    [[nodiscard]] Address address() const;
    [[nodiscard]] int receive_buffer_bytes() const;
    [[nodiscard]] std::intptr_t handle() const { return handle_; }

private:
    std::intptr_t handle_;
};

/// Where to bind a socket that talks to `remote`. It stays off the network if it can.
inline Address local_address_for(const Address& remote) {
    return remote.is_loopback() ? loopback_address() : Address{};
}

} // namespace surefoot::detail
