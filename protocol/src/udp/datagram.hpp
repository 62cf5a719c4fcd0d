#pragma once

// The layout of every datagram. docs/transport.md has them as tables.

#include "link/buffer.hpp"
#include "security/primitives.hpp"

#include <surefoot/udp.hpp>

namespace surefoot::detail {

/// A datagram's first byte.
enum class DatagramKind : std::uint8_t {
    knock = 0xa0,
    refusal,
    challenge,
    join,
    accept,
    // These are sealed.
    unreliable = 0xb0,
    reliable,
    keepalive,
    goodbye,
    path_probe,
    path_echo,
    link_probe,
    link_report,
};

/// Nothing if the datagram is empty, too long, or of no known kind.
std::optional<DatagramKind> kind_of(Bytes datagram);
constexpr bool is_sealed(DatagramKind kind) { return kind >= DatagramKind::unreliable; }

/// Names a connection at its server, whatever address its datagrams come from.
enum class ConnectionId : std::uint16_t {};

/// Shows that a client can receive at its address.
struct Cookie {
    std::uint32_t issued_second = 0;
    Tag tag{};
};

/// The start of the client's fresh public key. A reply repeats it, so that somebody who cannot see
/// the client's datagrams cannot answer them.
using Echo = std::array<std::byte, 8>;
Echo echo_of(const PublicKey& client);

/// `Knock` and `Refused` keep their layout in every version.
struct Knock {
    std::uint16_t version = 0;
    PublicKey client{};
};

struct Refused {
    Echo echo{};
    Refusal why{};
    std::uint16_t version = 0;
};

struct Challenge {
    Echo echo{};
    Cookie cookie;
};

struct Join {
    PublicKey client{};
    Cookie cookie;
    /// Empty without a token, and then there is no proof either.
    Bytes ticket{};
    Tag proof{};
};

struct Accept {
    Echo echo{};
    PublicKey server{};
    /// The connection's first sealed datagram, which shows that the server has the keys.
    Bytes sealed{};
};

/// Ties a ticket to one attempt, so that somebody who overhears the ticket cannot use it.
Tag proof_of(const Join& join, const Secret& token_secret);

Buffer encode(const Cookie& cookie);
Buffer encode(const Knock& knock);
Buffer encode(const Refused& refused);
Buffer encode(const Challenge& challenge);
Buffer encode(const Join& join);
Buffer encode(const Accept& accept);

/// Each gives nothing unless the bytes are exactly such a message.
std::optional<Cookie> decode_cookie(Bytes bytes);
std::optional<Knock> decode_knock(Bytes datagram);
std::optional<Refused> decode_refused(Bytes datagram);
std::optional<Challenge> decode_challenge(Bytes datagram);
std::optional<Join> decode_join(Bytes datagram);
std::optional<Accept> decode_accept(Bytes datagram);

/// Where datagrams go.
class DatagramSink {
public:
    virtual ~DatagramSink() = default;
    virtual void transmit(Bytes datagram) = 0;
};

} // namespace surefoot::detail
