#include "os/socket.hpp"

#include "os/posix/message.hpp"

#include <surefoot/error.hpp>

#include <fcntl.h>

namespace surefoot::os {
namespace {

int granted_bytes(const Handle& socket, int option) {
    int bytes = 0;
    socklen_t size = sizeof bytes;
    getsockopt(descriptor(socket), SOL_SOCKET, option, &bytes, &size);
#ifdef __linux__
    bytes /= 2; // Linux reports twice what it granted.
#endif
    return bytes;
}

/// Linux grants its limit to one who asks for more, but macOS and the BSDs refuse.
void ask_for_buffer(const Handle& socket, int option, int bytes) {
    while (!set_option(socket, SOL_SOCKET, option, bytes) &&
           bytes > granted_bytes(socket, option)) {
        bytes -= bytes / 4 + 1;
    }
}

} // namespace

Handle adopt_socket(int number) {
    if (number >= 0) {
        fcntl(number, F_SETFD, FD_CLOEXEC);
        fcntl(number, F_SETFL, O_NONBLOCK);
    }
    return Handle(number);
}

Handle open_socket(int type, const Address& local) {
    Handle made = adopt_socket(socket(local.host.is_ipv4() ? AF_INET : AF_INET6, type, 0));
    if (!made) {
        const std::string reason = last_failure();
        throw Error(std::string("cannot open a ") + (type == SOCK_DGRAM ? "UDP" : "TCP") +
                    " socket for " + local.text() + ": " + reason);
    }
    if (type == SOCK_STREAM) { // or a restart would wait for the last connections to be forgotten
        set_option(made, SOL_SOCKET, SO_REUSEADDR, 1);
    }
    return made;
}

Socket::Socket(const Address& local, int buffer_bytes)
    : handle_(bound_socket(SOCK_DGRAM, local)), is_ipv6_(!local.host.is_ipv4()),
      has_many_addresses_(local.host.is_any()) {
    ask_for_buffer(handle_, SO_RCVBUF, buffer_bytes);
    ask_for_buffer(handle_, SO_SNDBUF, buffer_bytes);
    if (has_many_addresses_) {
        Message::report_asked_address(handle_, is_ipv6_);
    }
}

// Both calls do without a message header where they can, since one costs more.
bool Socket::send(const Address& to, Bytes datagram) {
    if (!to.asked.is_any()) {
        Message message;
        const msghdr header = message.to_send(to, datagram, is_ipv6_);
        return sendmsg(descriptor(handle_), &header, 0) >= 0;
    }
    SocketAddress address{};
    const socklen_t size = address.set(to, is_ipv6_);
    return sendto(descriptor(handle_), datagram.data(), datagram.size(), 0, &address.any, size) >=
           0;
}

Socket::Received Socket::receive(std::span<std::byte> room) {
    ssize_t length = 0;
    Address from;
    if (has_many_addresses_) {
        Message message;
        msghdr header = message.to_receive(room, true);
        length = recvmsg(descriptor(handle_), &header, 0);
        from = length < 0 ? from : message.sender(header);
    } else {
        SocketAddress address{};
        socklen_t size = sizeof address;
        length = recvfrom(descriptor(handle_), room.data(), room.size(), 0, &address.any, &size);
        from = address.get();
    }
    if (length < 0) {
        return {errno == EAGAIN ? Received::Status::nothing : Received::Status::error};
    }
    return {Received::Status::datagram, from, room.first(static_cast<std::size_t>(length))};
}

void Socket::wait(Time at_most) const {
    Watch readable{handle()};
    wait_for_any({&readable, 1}, at_most);
}

Address Socket::address() const { return address_of(handle_); }
int Socket::receive_buffer_bytes() const { return granted_bytes(handle_, SO_RCVBUF); }
int Socket::send_buffer_bytes() const { return granted_bytes(handle_, SO_SNDBUF); }

Doorbell::Doorbell() {
    std::array<int, 2> ends{};
    if (socketpair(AF_UNIX, SOCK_DGRAM, 0, ends.data()) != 0) {
        throw Error("cannot open the local sockets that ENet is run with: " + last_failure());
    }
    button_ = adopt_socket(ends[0]);
    bell_ = adopt_socket(ends[1]);
}

Handle::Native Doorbell::ring() {
    ::send(descriptor(button_), "!", 1, 0);
    return bell_.native();
}

} // namespace surefoot::os
