#pragma once

#include "os/socket.hpp"
#include "udp/address.hpp"

namespace surefoot::detail {

using os::Socket;

/// Room for any UDP datagram.
inline constexpr std::size_t largest_udp_payload = 65536;

/// Where to bind a socket that talks to `remote`. It stays off the network if it can.
inline Address local_address_for(const Address& remote) {
    if (remote.host.is_ipv4()) {
        return remote.is_loopback() ? loopback_address() : Address{};
    }
    return {remote.is_loopback() ? remote.host : IpAddress(std::array<std::uint8_t, 16>{})};
}

} // namespace surefoot::detail
