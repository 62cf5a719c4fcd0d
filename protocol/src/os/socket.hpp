#pragma once

#include "os/address.hpp"
#include "os/handle.hpp"

#include <surefoot/transport.hpp>

namespace surefoot::os {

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

    /// Whether the system took it.
    bool send(const Address& to, Bytes datagram);
    /// A datagram that does not fit in `room` is cut short.
    Received receive(std::span<std::byte> room);
    /// Blocks until a datagram or a signal arrives, or the time is up.
    void wait(Time at_most) const;

    [[nodiscard]] Address address() const;
    /// What the system granted.
    [[nodiscard]] int receive_buffer_bytes() const;
    [[nodiscard]] int send_buffer_bytes() const;
    [[nodiscard]] Handle::Native handle() const { return handle_.native(); }

private:
    friend class Batch;

    Handle handle_;
    bool is_ipv6_;
    /// It is bound to all addresses, so it must learn which was asked; see `Address::asked`.
    bool has_many_addresses_;
};

/// A datagram socket that can be given something to read without the network, so that no firewall
/// has a say.
class Doorbell {
public:
    /// Throws `Error` with the system's reason.
    Doorbell();

    /// Returns the socket, on which one more byte now waits.
    Handle::Native ring();

private:
    Handle button_;
    Handle bell_;
};

} // namespace surefoot::os
