// How a client gets from its first datagram to an open connection.

#include "udp/reasons.hpp"
#include "udp/server_endpoint.hpp"
#include "wire/version.hpp"

namespace surefoot::detail {
namespace {

constexpr Time handshake_deadline = std::chrono::seconds(5);
constexpr std::size_t connection_ids = 65536;

} // namespace

ServerEndpoint::Connection::Connection(ServerEndpoint& owner, ConnectionId slot,
                                       const Applicant& who)
    : endpoint(&owner), id(slot), peer(PeerId{++owner.peers_made_}), address(who.address),
      rate(owner.limits_), applicant(who), deadline(owner.clock_.now() + handshake_deadline) {}

std::optional<Drop> ServerEndpoint::handle_knock(const Address& from, Bytes datagram) {
    const std::optional<Knock> knock = decode_knock(datagram);
    if (!knock) {
        return Drop::malformed;
    }
    if (knock->version == protocol_version) {
        send_challenge(from, knock->client);
    } else {
        send_refusal(from, knock->client, Refusal::version);
    }
    return std::nullopt;
}

std::optional<Drop> ServerEndpoint::handle_join(const Address& from, Bytes datagram) {
    const std::optional<Join> join = decode_join(datagram);
    if (!join) {
        return Drop::malformed;
    }
    if (!cookies_.accepts(join->cookie, from, join->client, clock_.now())) {
        send_challenge(from, join->client);
        return Drop::bad_cookie;
    }
    if (const auto known = by_key_.find(join->client); known != by_key_.end()) {
        if (known->second->standing != Connection::Standing::waiting) {
            return Drop::replayed;
        }
        if (known->second->address != from) {
            return Drop::busy; // Its port changed. It gets in once the first attempt lapses.
        }
        send_accept(*known->second);
        return std::nullopt;
    }
    Applicant applicant{from, join->client};
    if (const std::optional<Refusal> refusal = admission_.examine(*join, applicant)) {
        send_refusal(from, join->client, *refusal);
        return std::nullopt;
    }
    return add_applicant(applicant);
}

std::optional<Drop> ServerEndpoint::add_applicant(const Applicant& applicant) {
    if (!admission_.has_room_to_wait() || by_key_.size() == connection_ids) {
        return Drop::busy;
    }
    if (free_ids_.empty()) {
        free_ids_.push_back(static_cast<ConnectionId>(connections_.size()));
        connections_.emplace_back();
        awaiting_flush_.reserve(connections_.capacity());
    }
    const ConnectionId id = free_ids_.front();
    free_ids_.pop_front();
    auto& connection = connections_[static_cast<std::size_t>(id)];
    connection = std::make_unique<Connection>(*this, id, applicant);
    by_key_.emplace(applicant.key, connection.get());
    admission_.begin_waiting(applicant);
    awaiting_keys_.push_back(id);
    return std::nullopt;
}

void ServerEndpoint::send_challenge(const Address& to, const PublicKey& client) {
    const Cookie cookie = cookies_.issue(to, client, clock_.now());
    transmit(to, encode(Challenge{echo_of(client), cookie}).bytes());
}

void ServerEndpoint::send_refusal(const Address& to, const PublicKey& client, Refusal why) {
    ++stats_.refused.at(static_cast<std::size_t>(why));
    transmit(to, encode(Refused{echo_of(client), why, protocol_version}).bytes());
}

// If this fails, the connection stays without a session until its deadline.
void ServerEndpoint::exchange_keys(Connection& connection) {
    const Applicant& applicant = connection.applicant;
    const KeyExchange exchange;
    const auto keys =
        exchange.as_server(applicant.key, applicant.ticket ? applicant.ticket->secret : Secret{});
    if (!keys) {
        count(Drop::forged);
        return;
    }
    try {
        connection.session.emplace(connection.peer, Cipher(connection.id, *keys), rules_, clock_,
                                   connection);
    } catch (const Error&) {
        count(Drop::socket_error);
    }
    connection.server_key = exchange.public_key();
    send_accept(connection);
}

void ServerEndpoint::send_accept(Connection& connection) {
    if (connection.session) {
        const Buffer sealed = connection.session->cipher().seal(DatagramKind::keepalive);
        const Echo echo = echo_of(connection.applicant.key);
        connection.transmit(encode(Accept{echo, connection.server_key, sealed.bytes()}).bytes());
    }
}

void ServerEndpoint::let_in(Connection& connection, Listener& listener) {
    const Applicant& applicant = connection.applicant;
    if (const std::optional<Refusal> refusal = admission_.enter(applicant)) {
        ++stats_.refused.at(static_cast<std::size_t>(*refusal));
        connection.session->close(explain(*refusal, protocol_version));
        return;
    }
    connection.standing = Connection::Standing::entered;
    by_peer_.set(connection.peer, &connection);
    listener.connected(connection.peer, applicant.ticket ? applicant.ticket->name : "");
}

} // namespace surefoot::detail
