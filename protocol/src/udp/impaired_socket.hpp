#pragma once

#include "link/delay_queue.hpp"
#include "link/lane.hpp"
#include "udp/datagram.hpp"
#include "udp/socket.hpp"

namespace surefoot::detail {

/// A client's socket, with a `Link` between it and the network. A clear link queues nothing.
class ImpairedSocket final : public DatagramSink {
public:
    ImpairedSocket(const Address& server, const Link& link, std::uint64_t seed,
                   const LinkTimeline& timeline = {});

    void set_link(const Link& link);
    /// Sets the time, and sends what has been held for long enough.
    void advance(Time now);
    /// Sends all that is held, as if its time had come.
    void drain() { send_held(Time::max()); }

    void transmit(Bytes datagram) override;
    /// Takes the next datagram that has got through. It reads a bounded number after each
    /// `advance`.
    bool receive(Buffer& datagram);

    [[nodiscard]] const Address& server() const { return server_; }
    [[nodiscard]] const Traffic& traffic() const { return traffic_; }

private:
    bool read(Buffer& datagram);
    void send_held(Time until);

    Address server_;
    Socket socket_;
    Lane up_;
    Lane down_;
    DelayQueue<Buffer> outgoing_;
    DelayQueue<Buffer> incoming_;
    std::optional<Time> started_at_;
    /// Since `started_at_`.
    Time now_{};
    int reads_left_ = 0;
    Traffic traffic_;
};

} // namespace surefoot::detail
