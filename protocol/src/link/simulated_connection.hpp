#pragma once

#include "link/buffer.hpp"
#include "link/delay_queue.hpp"
#include "link/lane.hpp"
#include "link/simulated_stream.hpp"

namespace surefoot::detail {

/// A simulated datagram.
struct Parcel {
    enum class Kind : std::uint8_t {
        knock,
        challenge,
        join,
        accept,
        keepalive,
        unreliable,
        piece,
        last_piece,
        acknowledgement,
        goodbye,
        /// The later copy of a duplicated datagram, which the real replay window would drop.
        duplicate,
    };

    PeerId client{};
    Kind kind{};
    std::uint64_t number = 0;
    std::size_t wire_bytes = 0;
    Buffer payload;
};

/// What one end of the simulated network shares among its connections.
struct Station {
    const Time* network_time = nullptr;
    AwakeClock awake;
    Traffic traffic;
    DelayQueue<Parcel> inbox;

    /// Copies out the next parcel that has arrived, because handling it may add others.
    bool receive(Parcel& parcel);
};

/// One side of a simulated connection. It behaves as the UDP transport does, without the sealing.
class SimulatedConnection {
public:
    SimulatedConnection(PeerId client, Direction direction, Lane lane, Station& home,
                        Station& remote);

    void set_link(const Link& link) { lane_.set_link(link); }
    /// The other end is gone, and what is sent from now on vanishes.
    void lose_remote() { remote_ = nullptr; }
    /// Whether it has ended and has nothing left to repeat.
    [[nodiscard]] bool is_finished() const;

    void handle(const Parcel& parcel, Transport::Listener& listener);
    void run_timers(Transport::Listener& listener);
    void send(Delivery delivery, Bytes packet);
    void disconnect(std::string_view reason);
    [[nodiscard]] std::size_t backlog() const;
    [[nodiscard]] std::size_t useful_backlog() const { return stream_.useful_backlog(); }

private:
    enum class Phase : std::uint8_t { greeting, joining, open, saying_goodbye, closed };

    [[nodiscard]] bool is_client() const { return direction_ == Direction::to_server; }
    [[nodiscard]] PeerId peer() const { return is_client() ? server_peer : client_; }
    [[nodiscard]] Time age() const {
        return *home_->network_time - started_at_.value_or(*home_->network_time);
    }
    void shake_hands(Parcel::Kind kind, Transport::Listener& listener);
    void deliver(const Parcel& parcel, Transport::Listener& listener);
    void end(std::string_view reason, Transport::Listener& listener);
    void send_due_pieces();
    void transmit(Parcel::Kind kind, Bytes payload = {}, std::uint64_t number = 0);

    PeerId client_;
    Direction direction_;
    Lane lane_;
    Station* home_;
    Station* remote_;
    /// Of its first poll, on the network's clock.
    std::optional<Time> started_at_;
    Phase phase_ = Phase::greeting;
    Time last_heard_{};
    Time last_sent_ = -handshake_retry;
    SimulatedStream stream_;
    std::string goodbye_;
    Time goodbye_at_{};
};

} // namespace surefoot::detail
