#include "udp/batch.hpp"

#include <cerrno>
#include <utility>

#ifdef __linux__
#include <netinet/in.h>
#include <sys/socket.h>
#endif

namespace surefoot::detail {

void Batch::add(const Address& to, Bytes datagram) {
    Datagram& slot = slots_.at(count_++);
    slot.address = to;
    slot.size = datagram.size();
    std::ranges::copy(datagram, slot.room.begin());
}

#ifdef __linux__

namespace {

struct Headers {
    void describe(std::size_t index, std::span<std::byte> bytes) {
        parts[index] = {bytes.data(), bytes.size()};
        messages[index] = {{.msg_name = &addresses[index],
                            .msg_namelen = sizeof(sockaddr_in),
                            .msg_iov = &parts[index],
                            .msg_iovlen = 1}};
    }

    std::array<mmsghdr, Batch::capacity> messages;
    std::array<iovec, Batch::capacity> parts;
    std::array<sockaddr_in, Batch::capacity> addresses;
};

} // namespace

bool Batch::receive(Socket& socket) {
    Headers headers;
    for (std::size_t index = 0; index < capacity; ++index) {
        headers.describe(index, slots_[index].room);
    }
    const int received =
        recvmmsg(static_cast<int>(socket.handle()), headers.messages.data(), capacity, 0, nullptr);
    count_ = std::max(received, 0);
    for (std::size_t index = 0; index < count_; ++index) {
        const sockaddr_in& from = headers.addresses[index];
        slots_[index].address = {from.sin_addr.s_addr, ntohs(from.sin_port)};
        slots_[index].size = headers.messages[index].msg_len;
    }
    return received >= 0 || errno == EAGAIN;
}

std::size_t Batch::send(Socket& socket) {
    const std::size_t count = std::exchange(count_, 0);
    Headers headers;
    for (std::size_t index = 0; index < count; ++index) {
        Datagram& slot = slots_[index];
        headers.describe(index, std::span(slot.room).first(slot.size));
        headers.addresses[index] = {AF_INET, htons(slot.address.port), {slot.address.host}};
    }
    // The call stops at a datagram that fails, which must not cost those behind it their turn.
    std::size_t refused = 0;
    for (std::size_t next = 0; next < count;) {
        const int sent = sendmmsg(static_cast<int>(socket.handle()), &headers.messages[next],
                                  static_cast<unsigned>(count - next), 0);
        refused += sent > 0 ? 0 : 1;
        next += std::max(sent, 1);
    }
    return refused;
}

#else

bool Batch::receive(Socket& socket) {
    for (count_ = 0; count_ < capacity; ++count_) {
        Datagram& slot = slots_[count_];
        const Socket::Received received = socket.receive(slot.room);
        if (received.status != Socket::Received::Status::datagram) {
            return received.status == Socket::Received::Status::nothing;
        }
        slot.address = received.from;
        slot.size = received.bytes.size();
    }
    return true;
}

std::size_t Batch::send(Socket& socket) {
    const auto is_refused = [&socket](const Datagram& datagram) {
        return !socket.send(datagram.address, datagram.bytes());
    };
    return std::count_if(slots_.begin(), slots_.begin() + std::exchange(count_, 0), is_refused);
}

#endif

} // namespace surefoot::detail
