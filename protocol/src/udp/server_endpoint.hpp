#pragma once

#include "game/id_map.hpp"
#include "os/batch.hpp"
#include "udp/admission.hpp"
#include "udp/cookie_jar.hpp"
#include "udp/rate_limit.hpp"
#include "udp/session.hpp"

#include <deque>

namespace surefoot::detail {

/// All of a UDP server but its socket: it takes datagrams and gives datagrams and events.
class ServerEndpoint {
public:
    using Listener = Transport::Listener;

    class Outlet {
    public:
        virtual ~Outlet() = default;
        virtual void transmit(const Address& to, Bytes datagram) = 0;
    };

    /// Throws `BadInput` for an option out of range.
    ServerEndpoint(const UdpServerOptions& options, Outlet& outlet);

    /// A poll is `begin_poll`, `handle` for each datagram, and `end_poll`.
    void begin_poll(Time now);
    /// `age` is how long it had lain when the poll began.
    void handle(const Address& from, Bytes datagram, Listener& listener, Time age = {});
    /// The same for each of them, but faster.
    void handle(const os::Batch& batch, Listener& listener,
                os::Batch::ArrivalClock::time_point poll_began);
    void end_poll(Listener& listener);

    void send(PeerId peer, Delivery delivery, Bytes packet);
    void disconnect(PeerId peer, std::string_view reason);
    void disconnect_all(std::string_view reason);
    void flush();

    void count(Drop drop, std::size_t datagrams = 1) {
        stats_.dropped.at(static_cast<std::size_t>(drop)) += datagrams;
    }
    /// Whether something has come lately that is answered at once, or that it had to drop.
    [[nodiscard]] bool is_busy() const { return clock_.now() < busy_until_; }
    [[nodiscard]] int connections() const { return admission_.entered(); }
    [[nodiscard]] std::size_t backlog(PeerId peer) const;
    [[nodiscard]] std::size_t useful_backlog(PeerId peer) const;
    [[nodiscard]] UdpServerStats stats() const;
    [[nodiscard]] const Traffic& traffic() const { return traffic_; }

private:
    struct Connection final : DatagramSink {
        enum class Standing : std::uint8_t { waiting, entered, left };

        Connection(ServerEndpoint& owner, ConnectionId slot, const Applicant& who);
        void transmit(Bytes datagram) override { endpoint->transmit(address, datagram); }

        ServerEndpoint* endpoint;
        ConnectionId id;
        PeerId peer;
        Address address;
        Standing standing = Standing::waiting;
        bool awaits_flush = false;
        RateLimit rate;
        /// Bytes from unproved addresses since the last probe, which a probe may not exceed.
        std::size_t probe_credit = 0;
        /// Made when its turn for the key exchange comes.
        std::optional<Session> session;
        Applicant applicant;
        PublicKey server_key{};
        Time deadline;
    };

    // The handshake, in server_handshake.cpp.
    std::optional<Drop> handle_knock(const Address& from, Bytes datagram);
    std::optional<Drop> handle_join(const Address& from, Bytes datagram);
    std::optional<Drop> add_applicant(const Applicant& applicant);
    void send_challenge(const Address& to, const PublicKey& client);
    void send_refusal(const Address& to, const PublicKey& client, Refusal why);
    void exchange_keys(Connection& connection);
    void send_accept(Connection& connection);
    void let_in(Connection& connection, Listener& listener);

    std::optional<Drop> handle_sealed(const Address& from, Bytes datagram, Listener& listener,
                                      Time age);
    void follow_move(Connection& connection, const Address& from, const Opened& opened);
    void run_timers(Connection& connection, Listener& listener);
    void flush_soon(Connection& connection);
    void settle(Connection& connection);
    void release_place(Connection& connection);
    void erase(Connection& connection);
    void transmit(const Address& to, Bytes datagram);
    [[nodiscard]] Connection* find(ConnectionId id) const;
    [[nodiscard]] Connection* find(PeerId peer) const;

    UdpLimits limits_;
    SessionRules rules_;
    Outlet* outlet_;
    AwakeClock clock_;
    Time since_last_poll_{};
    Time next_timers_{};
    Time busy_until_{};
    CookieJar cookies_;
    Admission admission_;
    std::uint32_t peers_made_ = 0;

    /// Indexed by `ConnectionId`, with gaps.
    std::vector<std::unique_ptr<Connection>> connections_;
    std::deque<ConnectionId> free_ids_;
    std::map<PublicKey, Connection*> by_key_;
    IdMap<PeerId, Connection*> by_peer_;
    std::deque<ConnectionId> awaiting_keys_;
    std::vector<ConnectionId> awaiting_flush_;

    UdpServerStats stats_;
    Traffic traffic_;
};

} // namespace surefoot::detail
