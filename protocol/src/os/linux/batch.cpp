#include "os/batch.hpp"

#include "os/posix/message.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace surefoot::os {
namespace {

std::optional<Batch::ArrivalClock::time_point> arrival_of(msghdr& received) {
    for (cmsghdr* note = CMSG_FIRSTHDR(&received); note != nullptr;
         note = CMSG_NXTHDR(&received, note)) {
        if (note->cmsg_level == SOL_SOCKET && note->cmsg_type == SCM_TIMESTAMP) {
            timeval when{};
            std::memcpy(&when, CMSG_DATA(note), sizeof when);
            return Batch::ArrivalClock::time_point(std::chrono::seconds(when.tv_sec) +
                                                   std::chrono::microseconds(when.tv_usec));
        }
    }
    return std::nullopt;
}

} // namespace

bool Batch::note_arrivals(Socket& socket) {
    return set_option(socket.handle_, SOL_SOCKET, SO_TIMESTAMP, 1);
}

bool Batch::receive(Socket& socket) {
    std::array<Message, capacity> messages;
    std::array<mmsghdr, capacity> headers;
    for (std::size_t index = 0; index < capacity; ++index) {
        headers[index].msg_hdr = messages[index].to_receive(slots_[index].room, true);
    }
    const int received = recvmmsg(descriptor(socket.handle_), headers.data(), capacity, 0, nullptr);
    count_ = std::max(received, 0);
    for (std::size_t index = 0; index < count_; ++index) {
        slots_[index].address = messages[index].sender(headers[index].msg_hdr);
        slots_[index].size = headers[index].msg_len;
        slots_[index].arrival = arrival_of(headers[index].msg_hdr);
    }
    return received >= 0 || errno == EAGAIN;
}

std::size_t Batch::send(Socket& socket) {
    const std::size_t count = std::exchange(count_, 0);
    std::array<Message, capacity> messages;
    std::array<mmsghdr, capacity> headers;
    for (std::size_t index = 0; index < count; ++index) {
        const Datagram& slot = slots_[index];
        headers[index] = {messages[index].to_send(slot.address, slot.bytes(), socket.is_ipv6_), 0};
    }
    // The call stops at a datagram that fails, which must not cost those behind it their turn.
    std::size_t refused = 0;
    for (std::size_t next = 0; next < count;) {
        const int sent = sendmmsg(descriptor(socket.handle_), &headers[next],
                                  static_cast<unsigned>(count - next), 0);
        refused += sent > 0 ? 0 : 1;
        next += std::max(sent, 1);
    }
    return refused;
}

} // namespace surefoot::os
