#include "udp/server_endpoint.hpp"

#include "game/prefetch.hpp"

#include <utility>

namespace surefoot::detail {
namespace {

/// Each takes about 0.1 ms, so a crowd at the door cannot make a tick late.
constexpr int key_exchanges_per_poll = 16;
/// It bounds the memory that a client can make the server hold.
constexpr std::uint16_t pieces_ahead_from_client = 256;
/// Only this often is every connection visited.
constexpr Time timer_interval = std::chrono::milliseconds(10);
/// Longer than most round trips, so that a handshake or a download counts as one busy spell.
constexpr Time busy_span = std::chrono::milliseconds(250);

void check_range(const char* name, int value, int min, int max = INT32_MAX) {
    if (value < min || value > max) {
        throw BadInput(std::string(name) + " is " + std::to_string(value) + ", but must be " +
                       (max == INT32_MAX
                            ? "at least " + std::to_string(min)
                            : "from " + std::to_string(min) + " to " + std::to_string(max)));
    }
}

SessionRules checked_rules(const UdpServerOptions& options) {
    constexpr int most_connections = 16384;
    const UdpLimits& limits = options.limits;
    check_range("max_connections", options.max_connections, 1, most_connections);
    check_range("half_open_connections", limits.half_open_connections, 1, most_connections);
    check_range("connections_per_address", limits.connections_per_address, 1);
    check_range("packets_per_second", limits.packets_per_second, 1);
    check_range("bytes_per_second", limits.bytes_per_second, max_datagram_bytes);
    check_range("message_bytes", limits.message_bytes, 1, max_reliable_bytes);
    check_range("backlog_bytes", limits.backlog_bytes, 1);
    check_range("socket_buffer_bytes", options.socket_buffer_bytes, 1);
    if (options.timeout <= Time::zero()) {
        throw BadInput("a server's timeout must be above zero");
    }
    return {options.timeout, client_fell_silent, static_cast<std::size_t>(limits.message_bytes),
            static_cast<std::size_t>(limits.backlog_bytes), pieces_ahead_from_client};
}

} // namespace

ServerEndpoint::ServerEndpoint(const UdpServerOptions& options, Outlet& outlet)
    : limits_(options.limits), rules_(checked_rules(options)), outlet_(&outlet),
      admission_(options) {
    EnetEngine::prepare();
}

void ServerEndpoint::begin_poll(Time now) {
    const Time last_poll = clock_.now();
    clock_.advance(now);
    since_last_poll_ = clock_.now() - last_poll;
}

void ServerEndpoint::handle(const Address& from, Bytes datagram, Listener& listener, Time age) {
    ++stats_.datagrams_received;
    traffic_.bytes_received += datagram.size();
    const std::optional<DatagramKind> kind = kind_of(datagram);
    std::optional<Drop> drop;
    if (kind && is_sealed(*kind)) {
        // The clock that ages come from may be set at any time.
        drop = handle_sealed(from, datagram, listener, std::clamp(age, Time{}, since_last_poll_));
    } else {
        drop = kind == DatagramKind::knock ? handle_knock(from, datagram)
                                           : handle_join(from, datagram);
    }
    if (drop) {
        count(*drop);
    }
    if (drop || (kind != DatagramKind::unreliable && kind != DatagramKind::keepalive)) {
        busy_until_ = clock_.now() + busy_span;
    }
}

void ServerEndpoint::handle(const os::Batch& batch, Listener& listener,
                            os::Batch::ArrivalClock::time_point poll_began) {
    static_assert(os::Batch::max_datagram_bytes == max_datagram_bytes);
    const std::span<const os::Batch::Datagram> all = batch.datagrams();
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (const Connection* next =
                index + 1 < all.size() ? find(connection_of(all[index + 1].bytes())) : nullptr) {
            prefetch_object(*next);
        }
        const os::Batch::Datagram& datagram = all[index];
        handle(datagram.address, datagram.bytes(), listener,
               poll_began - datagram.arrival.value_or(poll_began));
    }
}

std::optional<Drop> ServerEndpoint::handle_sealed(const Address& from, Bytes datagram,
                                                  Listener& listener, Time age) {
    Connection* connection = find(connection_of(datagram));
    if (connection == nullptr || !connection->session) {
        return Drop::unknown_connection;
    }
    Session& session = *connection->session;
    Opened opened;
    if (const std::optional<Drop> drop = session.cipher().open(datagram, opened)) {
        return drop;
    }
    // Only what is authentic is charged, so nobody else can spend a client's allowance.
    if (!connection->rate.admit(datagram.size(), clock_.now())) {
        return Drop::over_rate;
    }
    if (from != connection->address) {
        follow_move(*connection, from, opened);
    } else if (opened.is_newest) {
        connection->address.asked = from.asked;
    }
    if (connection->standing == Connection::Standing::waiting) {
        let_in(*connection, listener);
    }
    session.handle(opened, listener, age);
    if (opened.kind == DatagramKind::reliable) {
        flush_soon(*connection);
    }
    settle(*connection);
    return std::nullopt;
}

// A new port is followed at once. Another host must first echo a cookie, or a client could forge
// its address and aim our stream at somebody else.
void ServerEndpoint::follow_move(Connection& connection, const Address& from,
                                 const Opened& opened) {
    const PublicKey& key = connection.applicant.key;
    const std::optional<Cookie> echoed = opened.kind == DatagramKind::path_echo
                                             ? decode_cookie(opened.payload.bytes())
                                             : std::nullopt;
    const bool is_proved = echoed && cookies_.accepts(*echoed, from, key, clock_.now());
    if (is_proved || (opened.is_newest && from.host == connection.address.host)) {
        connection.address = from;
        ++stats_.address_changes;
        return;
    }
    const Buffer cookie = encode(cookies_.issue(from, key, clock_.now()));
    connection.probe_credit += seal_bytes + opened.payload.size();
    if (opened.is_newest && connection.probe_credit >= seal_bytes + cookie.size()) {
        connection.probe_credit = 0;
        Cipher& cipher = connection.session->cipher();
        transmit(from, cipher.seal(DatagramKind::path_probe, cookie.bytes()).bytes());
    }
}

void ServerEndpoint::end_poll(Listener& listener) {
    for (int turn = 0; turn < key_exchanges_per_poll && !awaiting_keys_.empty(); ++turn) {
        Connection* connection = find(awaiting_keys_.front());
        awaiting_keys_.pop_front();
        if (connection != nullptr && !connection->session) {
            exchange_keys(*connection);
        }
    }
    flush();
    if (clock_.now() >= next_timers_) {
        next_timers_ = clock_.now() + timer_interval;
        for (const auto& connection : connections_) {
            if (connection) {
                run_timers(*connection, listener);
            }
        }
    }
}

void ServerEndpoint::run_timers(Connection& connection, Listener& listener) {
    if (connection.standing == Connection::Standing::waiting) {
        if (clock_.now() > connection.deadline) {
            erase(connection);
        }
        return;
    }
    stats_.timeouts += connection.session->has_timed_out() ? 1 : 0;
    connection.session->run_timers(listener);
    settle(connection);
    if (connection.session->is_closed()) {
        erase(connection);
    }
}

void ServerEndpoint::send(PeerId peer, Delivery delivery, Bytes packet) {
    check_packet_size(delivery, packet);
    if (Connection* connection = find(peer)) {
        connection->session->send(delivery, packet);
        if (delivery == Delivery::reliable) {
            flush_soon(*connection);
        }
    }
}

void ServerEndpoint::disconnect(PeerId peer, std::string_view reason) {
    if (Connection* connection = find(peer)) {
        connection->session->close(reason);
        settle(*connection);
    }
}

void ServerEndpoint::disconnect_all(std::string_view reason) {
    for (const auto& connection : connections_) {
        if (connection && connection->session) {
            connection->session->close(reason);
            settle(*connection);
        }
    }
}

void ServerEndpoint::flush_soon(Connection& connection) {
    if (!std::exchange(connection.awaits_flush, true)) {
        awaiting_flush_.push_back(connection.id);
    }
}

void ServerEndpoint::flush() {
    for (const ConnectionId id : awaiting_flush_) {
        Connection* connection = find(id);
        if (connection != nullptr && std::exchange(connection->awaits_flush, false)) {
            connection->session->flush();
        }
    }
    awaiting_flush_.clear();
}

// A connection that has ended gives up its place at once, and stays only to repeat its goodbye.
void ServerEndpoint::settle(Connection& connection) {
    if (!connection.session->is_open()) {
        release_place(connection);
    }
}

void ServerEndpoint::release_place(Connection& connection) {
    const auto before = std::exchange(connection.standing, Connection::Standing::left);
    if (before != Connection::Standing::left) {
        admission_.leave(connection.applicant, before == Connection::Standing::entered);
        by_peer_.erase(connection.peer);
    }
}

void ServerEndpoint::erase(Connection& connection) {
    release_place(connection);
    by_key_.erase(connection.applicant.key);
    free_ids_.push_back(connection.id);
    connections_[static_cast<std::size_t>(connection.id)].reset();
}

void ServerEndpoint::transmit(const Address& to, Bytes datagram) {
    ++stats_.datagrams_sent;
    traffic_.bytes_sent += datagram.size();
    outlet_->transmit(to, datagram);
}

ServerEndpoint::Connection* ServerEndpoint::find(ConnectionId id) const {
    const auto index = static_cast<std::size_t>(id);
    return index < connections_.size() ? connections_[index].get() : nullptr;
}

ServerEndpoint::Connection* ServerEndpoint::find(PeerId peer) const {
    return by_peer_.find(peer).value_or(nullptr);
}

std::size_t ServerEndpoint::backlog(PeerId peer) const {
    const Connection* connection = find(peer);
    return connection != nullptr ? connection->session->backlog() : 0;
}

std::size_t ServerEndpoint::useful_backlog(PeerId peer) const {
    const Connection* connection = find(peer);
    return connection != nullptr ? connection->session->useful_backlog() : 0;
}

UdpServerStats ServerEndpoint::stats() const {
    UdpServerStats stats = stats_;
    stats.connections = admission_.entered();
    stats.half_open_connections = admission_.waiting();
    return stats;
}

} // namespace surefoot::detail
