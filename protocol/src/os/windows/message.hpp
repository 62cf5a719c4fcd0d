#pragma once

#include "os/berkeley/socket_handle.hpp"

#include <mswsock.h>

#include <array>
#include <cstddef>
#include <span>

namespace surefoot::os {

/// One datagram, its peer, and which of our addresses it uses. The calls return 0 or Winsock's
/// error.
class Message {
public:
    /// Has a socket that is bound to all addresses report which one each datagram came to.
    static void report_asked_address(const Handle& socket, bool is_ipv6);

    explicit Message(std::span<const std::byte> bytes);
    Message(const Message&) = delete;
    Message& operator=(const Message&) = delete;

    int receive(const Handle& socket);
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] Address sender();

    int send(const Handle& socket, const Address& to, bool from_ipv6_socket);

private:
    template <class Info> void attach(int level, int type, const Info& info);

    SocketAddress peer_{};
    WSABUF part_;
    alignas(WSACMSGHDR) std::array<char, 96> control_{};
    WSAMSG header_;
    DWORD size_ = 0;
};

} // namespace surefoot::os
