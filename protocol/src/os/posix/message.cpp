#include "os/posix/message.hpp"

namespace surefoot::os {
namespace {

// How a system names our own end of an IPv4 datagram. For IPv6 there is one standard way.
#ifdef IP_SENDSRCADDR // the BSDs
constexpr int ipv4_end_received = IP_RECVDSTADDR;
constexpr int ipv4_end_sent = IP_SENDSRCADDR;
using Ipv4End = in_addr;
in_addr address_in(Ipv4End end) { return end; }
Ipv4End end_at(in_addr address) { return address; }
#else
constexpr int ipv4_end_received = IP_PKTINFO;
constexpr int ipv4_end_sent = IP_PKTINFO;
using Ipv4End = in_pktinfo;
/// macOS fills in only the address that the sender wrote.
in_addr address_in(Ipv4End end) {
    return end.ipi_spec_dst.s_addr != 0 ? end.ipi_spec_dst : end.ipi_addr;
}
Ipv4End end_at(in_addr address) { return {.ipi_spec_dst = address}; }
#endif

} // namespace

void Message::report_asked_address(const Handle& socket, bool is_ipv6) {
    if (is_ipv6) {
        set_option(socket, IPPROTO_IPV6, IPV6_RECVPKTINFO, 1);
    } else {
        set_option(socket, IPPROTO_IP, ipv4_end_received, 1);
    }
}

msghdr Message::to_receive(std::span<std::byte> room, bool with_notes) {
    part_ = {room.data(), room.size()};
    msghdr header{};
    header.msg_name = &peer_;
    header.msg_namelen = sizeof peer_;
    header.msg_iov = &part_;
    header.msg_iovlen = 1;
    if (with_notes) {
        header.msg_control = control_.data();
        header.msg_controllen = sizeof control_;
    }
    return header;
}

Address Message::sender(msghdr& received) const {
    Address from = peer_.get();
    for (cmsghdr* note = CMSG_FIRSTHDR(&received); note != nullptr;
         note = CMSG_NXTHDR(&received, note)) {
        if (note->cmsg_level == IPPROTO_IP && note->cmsg_type == ipv4_end_received) {
            Ipv4End info{};
            std::memcpy(&info, CMSG_DATA(note), sizeof info);
            from.asked = ntohl(address_in(info).s_addr);
        } else if (note->cmsg_level == IPPROTO_IPV6 && note->cmsg_type == IPV6_PKTINFO) {
            in6_pktinfo info{};
            std::memcpy(&info, CMSG_DATA(note), sizeof info);
            std::memcpy(from.asked.bytes.data(), &info.ipi6_addr, sizeof info.ipi6_addr);
        }
    }
    return from;
}

msghdr Message::to_send(const Address& to, std::span<const std::byte> datagram,
                        bool from_ipv6_socket) {
    msghdr header = to_receive({const_cast<std::byte*>(datagram.data()), datagram.size()}, false);
    header.msg_namelen = peer_.set(to, from_ipv6_socket);
    if (to.asked.is_any()) {
        return header;
    }
    if (from_ipv6_socket) {
        in6_pktinfo info{};
        std::memcpy(&info.ipi6_addr, to.asked.bytes.data(), sizeof info.ipi6_addr);
        attach(header, IPPROTO_IPV6, IPV6_PKTINFO, info);
    } else {
        in_addr own{};
        std::memcpy(&own, &to.asked.bytes[12], sizeof own);
        attach(header, IPPROTO_IP, ipv4_end_sent, end_at(own));
    }
    return header;
}

template <class Info> void Message::attach(msghdr& header, int level, int type, const Info& info) {
    control_ = {};
    header.msg_control = control_.data();
    header.msg_controllen = CMSG_SPACE(sizeof info);
    auto* note = reinterpret_cast<cmsghdr*>(control_.data());
    note->cmsg_level = level;
    note->cmsg_type = type;
    note->cmsg_len = CMSG_LEN(sizeof info);
    std::memcpy(CMSG_DATA(note), &info, sizeof info);
}

} // namespace surefoot::os
