#include "udp/impaired_socket.hpp"

namespace surefoot::detail {
namespace {

constexpr int reads_per_poll = 1024;
/// Beyond this a link drops datagrams, as a router with a full queue would.
constexpr std::size_t max_held = 8192;

void hold(Bytes datagram, Lane& lane, Time now, DelayQueue<Buffer>& queue) {
    for (const Time delay : lane.next_fate(now, datagram.size())) {
        if (queue.size() < max_held) {
            queue.push(now + delay).assign(datagram);
        }
    }
}

} // namespace

ImpairedSocket::ImpairedSocket(const Address& server, const Link& link, std::uint64_t seed,
                               const LinkTimeline& timeline)
    : server_(server), socket_(local_address_for(server)),
      up_(link, Direction::to_server, seed, 0, timeline),
      down_(link, Direction::to_client, seed, 0, timeline) {}

void ImpairedSocket::set_link(const Link& link) {
    up_.set_link(link);
    down_.set_link(link);
}

void ImpairedSocket::advance(Time now) {
    started_at_ = started_at_.value_or(now);
    now_ = now - *started_at_;
    reads_left_ = reads_per_poll;
    send_held(now_);
}

void ImpairedSocket::transmit(Bytes datagram) {
    traffic_.bytes_sent += datagram.size();
    if (up_.is_clear()) {
        socket_.send(server_, datagram);
    } else {
        hold(datagram, up_, now_, outgoing_);
        send_held(now_);
    }
}

void ImpairedSocket::send_held(Time until) {
    while (const Buffer* datagram = outgoing_.pop(until)) {
        socket_.send(server_, datagram->bytes());
    }
}

bool ImpairedSocket::receive(Buffer& datagram) {
    while (!down_.is_clear() && read(datagram)) {
        hold(datagram.bytes(), down_, now_, incoming_);
    }
    if (const Buffer* held = incoming_.pop(now_)) {
        datagram = *held;
    } else if (!read(datagram)) {
        return false;
    }
    traffic_.bytes_received += datagram.size();
    return true;
}

// The sender's address is not checked: a server with several may answer from another, and what it
// says is authenticated anyway.
bool ImpairedSocket::read(Buffer& datagram) {
    using Status = Socket::Received::Status;
    std::array<std::byte, max_datagram_bytes> room;
    while (reads_left_ > 0) {
        const Socket::Received received = socket_.receive(room);
        reads_left_ = received.status == Status::nothing ? 0 : reads_left_ - 1;
        if (received.status == Status::datagram) {
            datagram.assign(received.bytes);
            return true;
        }
    }
    return false;
}

} // namespace surefoot::detail
