#pragma once

#include "security/replay_window.hpp"
#include "udp/datagram.hpp"

namespace surefoot::detail {

/// The connection that a sealed datagram claims to belong to.
ConnectionId connection_of(Bytes sealed);

/// An authentic datagram that has not been seen before.
struct Opened {
    DatagramKind kind{};
    /// No later one has arrived.
    bool is_newest = false;
    Buffer payload;
};

/// Seals and opens the datagrams of one connection.
class Cipher {
public:
    Cipher(ConnectionId id, const SessionKeys& keys, std::uint64_t first_number = 0)
        : id_(id), keys_(keys), next_number_(first_number) {}
    /// A copy would use a nonce twice.
    Cipher(const Cipher&) = delete;
    Cipher(Cipher&&) = default;

    Buffer seal(DatagramKind kind, Bytes payload = {});
    /// Fills `opened`, or says why not. A datagram that fails changes nothing here.
    std::optional<Drop> open(Bytes datagram, Opened& opened);

private:
    ConnectionId id_;
    SessionKeys keys_;
    std::uint64_t next_number_;
    ReplayWindow window_;
};

} // namespace surefoot::detail
