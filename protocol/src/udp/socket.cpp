#include "udp/socket.hpp"

#include "udp/enet_library.hpp"

#include <algorithm>
#include <cerrno>
#include <system_error>

namespace surefoot::detail {
namespace {

ENetSocket native(std::intptr_t handle) { return static_cast<ENetSocket>(handle); }

std::string system_reason() { return std::generic_category().message(errno); }

// The order of its members differs between systems.
ENetBuffer buffer_of(Bytes bytes) {
    ENetBuffer buffer{};
    buffer.data = const_cast<std::byte*>(bytes.data());
    buffer.dataLength = bytes.size();
    return buffer;
}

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

bool Socket::send(const Address& to, Bytes datagram) {
    const ENetAddress address{to.host, to.port};
    const ENetBuffer buffer = buffer_of(datagram);
    return enet_socket_send(native(handle_), &address, &buffer, 1) ==
           static_cast<int>(datagram.size());
}

Socket::Received Socket::receive(std::span<std::byte> room) {
    ENetAddress address{};
    ENetBuffer buffer = buffer_of(room);
    const int length = enet_socket_receive(native(handle_), &address, &buffer, 1);
    const Address from{address.host, address.port};
    if (length < 0) {
        return {Received::Status::error};
    }
    // ENet gives 0 for an empty datagram too, which must not hide those queued behind it.
    if (length == 0 && from == Address{}) {
        return {Received::Status::nothing};
    }
    return {Received::Status::datagram, from, room.first(static_cast<std::size_t>(length))};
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
#ifdef _WIN32
    int size = sizeof bytes;
#else
    socklen_t size = sizeof bytes;
#endif
    getsockopt(native(handle_), SOL_SOCKET, SO_RCVBUF, reinterpret_cast<char*>(&bytes), &size);
#ifdef __linux__
    bytes /= 2; // Linux reports twice what it granted.
#endif
    return bytes;
}

} // namespace surefoot::detail
