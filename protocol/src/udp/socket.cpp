#include "udp/socket.hpp"

#include "udp/enet_library.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace surefoot::detail {
namespace {

ENetSocket native(std::intptr_t handle) { return static_cast<ENetSocket>(handle); }

std::string system_reason() { return std::generic_category().message(errno); }

#ifdef _WIN32
using AddressSize = int;
bool would_block() { return WSAGetLastError() == WSAEWOULDBLOCK; }
#else
using AddressSize = socklen_t;
bool would_block() { return errno == EAGAIN; }
#endif

} // namespace

Socket::Socket(const Address& local, int buffer_bytes) {
    start_enet();
    const ENetSocket socket = enet_socket_create(ENET_SOCKET_TYPE_DATAGRAM);
    if (socket == ENET_SOCKET_NULL) {
        throw Error("cannot open a UDP socket: " + system_reason());
    }
    const ENetAddress address{local.host, local.port};
    if (enet_socket_bind(socket, &address) != 0 ||
        enet_socket_set_option(socket, ENET_SOCKOPT_NONBLOCK, 1) != 0) {
        const std::string reason = system_reason();
        enet_socket_destroy(socket);
        throw Error("cannot bind " + local.text() + ": " + reason);
    }
    enet_socket_set_option(socket, ENET_SOCKOPT_RCVBUF, buffer_bytes);
    enet_socket_set_option(socket, ENET_SOCKOPT_SNDBUF, buffer_bytes);
    handle_ = static_cast<std::intptr_t>(socket);
}

Socket::~Socket() { enet_socket_destroy(native(handle_)); }

// ENet's own two calls pass a message header, which costs more, and they cannot
// tell an empty datagram from none.
bool Socket::send(const Address& to, Bytes datagram) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = ENET_HOST_TO_NET_16(to.port);
    address.sin_addr.s_addr = to.host;
    return sendto(native(handle_), reinterpret_cast<const char*>(datagram.data()), datagram.size(),
                  0, reinterpret_cast<const sockaddr*>(&address), sizeof address) >= 0;
}

Socket::Received Socket::receive(std::span<std::byte> room) {
    sockaddr_in from{};
    AddressSize size = sizeof from;
    const auto length = recvfrom(native(handle_), reinterpret_cast<char*>(room.data()), room.size(),
                                 0, reinterpret_cast<sockaddr*>(&from), &size);
    if (length < 0) {
        return {would_block() ? Received::Status::nothing : Received::Status::error};
    }
    return {Received::Status::datagram,
            {from.sin_addr.s_addr, ENET_NET_TO_HOST_16(from.sin_port)},
            room.first(static_cast<std::size_t>(length))};
}

void Socket::wait(Time at_most) {
    const Time bounded = std::clamp<Time>(at_most, Time::zero(), std::chrono::hours(24));
    const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(bounded).count();
    enet_uint32 condition = ENET_SOCKET_WAIT_RECEIVE | ENET_SOCKET_WAIT_INTERRUPT;
    enet_socket_wait(native(handle_), &condition, static_cast<enet_uint32>(milliseconds));
}

Address Socket::address() const {
    ENetAddress address{};
    enet_socket_get_address(native(handle_), &address);
    return {address.host, address.port};
}

// ENet cannot read this option back, but its header brings the call on every system.
int Socket::receive_buffer_bytes() const {
    int bytes = 0;
    AddressSize size = sizeof bytes;
    getsockopt(native(handle_), SOL_SOCKET, SO_RCVBUF, reinterpret_cast<char*>(&bytes), &size);
#ifdef __linux__
    bytes /= 2; // Linux reports twice what it granted.
#endif
    return bytes;
}

} // namespace surefoot::detail
