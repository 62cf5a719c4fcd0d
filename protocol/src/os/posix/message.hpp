#pragma once

#include "os/berkeley/socket_handle.hpp"

#include <array>
#include <cstddef>
#include <span>

#include <sys/uio.h>

namespace surefoot::os {

/// What a `msghdr` points to: one datagram, its peer, and which of our addresses it uses.
class Message {
public:
    /// Has a socket that is bound to all addresses report which one each datagram came to.
    static void report_asked_address(const Handle& socket, bool is_ipv6);

    [[nodiscard]] msghdr to_receive(std::span<std::byte> room, bool with_notes);
    [[nodiscard]] Address sender(msghdr& received) const;
    [[nodiscard]] msghdr to_send(const Address& to, std::span<const std::byte> datagram,
                                 bool from_ipv6_socket);

private:
    template <class Info> void attach(msghdr& header, int level, int type, const Info& info);

    SocketAddress peer_;
    iovec part_;
    alignas(cmsghdr) std::array<char, 80> control_;
};

} // namespace surefoot::os
