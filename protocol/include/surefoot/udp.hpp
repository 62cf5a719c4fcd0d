#pragma once

#include <surefoot/link.hpp>
#include <surefoot/token.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace surefoot {

/// The port that servers and clients use unless told otherwise.
inline constexpr std::uint16_t default_port = 27500;

/// What a server lets its clients use. The defaults are well above what a game needs.
struct UdpLimits {
    /// Handshakes that have proved their address and not finished. Others wait their turn.
    int half_open_connections = 256;
    /// Connections from one IPv4 address or one IPv6 /64. Loopback is exempt.
    int connections_per_address = 32;
    /// Authentic datagrams from one client. The excess is dropped.
    int packets_per_second = 600;
    /// Authentic bytes from one client. The excess is dropped.
    int bytes_per_second = 128 * 1024;
    /// The largest reliable packet from a client, up to `max_reliable_bytes`. A client that sends
    /// a larger one is disconnected.
    int message_bytes = static_cast<int>(max_reliable_bytes);
    /// Reliable bytes that a client may leave unacknowledged before it is disconnected. Each
    /// packet, or each 1,149 bytes of a longer one, counts for 128 more.
    int backlog_bytes = 1024 * 1024;
};

/// Where a server listens, whom it lets in, and its limits.
struct UdpServerOptions {
    /// An IP address. `0.0.0.0` listens on all of IPv4, and `::` on all of both families.
    std::string bind = "127.0.0.1";
    /// 0 takes any free port.
    std::uint16_t port = default_port;
    /// Clients beyond this are told that the server is full.
    int max_connections = 64;
    /// With a key, only holders of a token made with it get in.
    std::optional<ServerKey> key{};
    /// A peer that is silent for this long is dropped.
    Time timeout = std::chrono::seconds(10);
    /// What clients may use.
    UdpLimits limits{};
    /// The socket's receive and send buffers to ask the system for.
    int socket_buffer_bytes = 4 * 1024 * 1024;
};

/// Why a server dropped a datagram.
enum class Drop : std::uint8_t {
    /// Not one of ours: too short, too long or of no known kind.
    malformed,
    /// For a connection that does not exist.
    unknown_connection,
    /// It failed authentication.
    forged,
    /// Seen before, or too old to tell. Networks duplicate datagrams too.
    replayed,
    /// Authentic, but over its client's packets or bytes a second.
    over_rate,
    /// A request to join whose cookie is stale or was given to another address.
    bad_cookie,
    /// A request to join while too many handshakes were under way. Its client tries again.
    busy,
    /// The socket failed to receive or send it.
    socket_error,
};

/// The number of `Drop` values.
inline constexpr std::size_t drop_kinds = 8;

/// Why a server turned a client away. The numbers travel in the handshake.
enum class Refusal : std::uint8_t {
    /// The client speaks another version of the protocol.
    version,
    /// `max_connections` is reached.
    full,
    /// `connections_per_address` is reached.
    address_limit,
    /// The server has a key and the client has no token.
    missing_token,
    /// The token was made with another key, or was altered.
    wrong_key,
    /// The token's time is up.
    expired_token,
    /// The token has let somebody in before.
    reused_token,
    /// The client has a token, and the server has no key to prove itself with.
    unexpected_token,
};

/// The number of `Refusal` values.
inline constexpr std::size_t refusal_kinds = 8;

/// The value's name as it is written above, for a metric's label or a log.
[[nodiscard]] std::string_view name_of(Drop drop);
/// The value's name as it is written above, for a metric's label or a log.
[[nodiscard]] std::string_view name_of(Refusal refusal);

/// A server's counters, which only grow, and its present load.
struct UdpServerStats {
    /// Every datagram read from the socket, dropped or not.
    std::uint64_t datagrams_received = 0;
    /// Every datagram written to the socket.
    std::uint64_t datagrams_sent = 0;
    /// Datagrams dropped, indexed by `Drop`.
    std::array<std::uint64_t, drop_kinds> dropped{};
    /// Refusals sent, indexed by `Refusal`. A client asks again until it hears one.
    std::array<std::uint64_t, refusal_kinds> refused{};
    /// Times that a connection moved to another address or port.
    std::uint64_t address_changes = 0;
    /// Connections that ended in silence.
    std::uint64_t timeouts = 0;
    /// Connections open now.
    int connections = 0;
    /// Handshakes under way now.
    int half_open_connections = 0;
    /// The receive buffer that the system granted. Below `UdpServerOptions::socket_buffer_bytes`,
    /// a full server may lose datagrams; on Linux, raise `net.core.rmem_max`.
    int socket_buffer_bytes = 0;
    /// The send buffer that it granted; on Linux, `net.core.wmem_max` bounds it.
    int send_buffer_bytes = 0;
};

/// The server's end of encrypted connections over UDP.
class UdpServer final : public Transport {
public:
    /// Binds the port. Throws `BadInput` for an option out of range, and `Error` with the reason if
    /// it cannot bind.
    explicit UdpServer(const UdpServerOptions& options = {});
    ~UdpServer() override;

    /// The port that it bound.
    [[nodiscard]] std::uint16_t port() const;
    /// Blocks until a datagram arrives, a signal arrives or the time is up.
    void wait(Time at_most);
    /// How long it may go without a poll, as things stand: 3 ms, or up to 20 ms while only
    /// unreliable packets come and the system notes when each arrived.
    [[nodiscard]] Time poll_interval() const;
    /// What it has counted so far.
    [[nodiscard]] UdpServerStats stats() const;

    /// These are as `Transport` describes them.
    void poll(Time now, Listener& listener) override;
    void send(PeerId peer, Delivery delivery, Bytes packet) override;
    void disconnect(PeerId peer, std::string_view reason) override;
    void flush() override;
    [[nodiscard]] std::size_t backlog(PeerId peer) const override;
    [[nodiscard]] std::size_t useful_backlog(PeerId peer) const override;
    [[nodiscard]] Traffic traffic() const override;

private:
    class Host;
    std::unique_ptr<Host> host_;
};

/// Where a client connects, and how.
struct UdpClientOptions {
    /// `HOST:PORT`, `[IPV6]:PORT`, or a host alone for the default port. A name that has addresses
    /// of both families is tried on both, and the first to answer is kept.
    std::string address = "127.0.0.1";
    /// A join token from `make_token`, if the server has a key.
    std::string token{};
    /// Impairs this client's datagrams, both ways.
    Link link{};
    /// Seeds the link.
    std::uint64_t seed = 1;
    /// A server that is silent for this long is given up.
    Time timeout = std::chrono::seconds(10);
    /// Stalls and a recorded link, on top of `link`.
    LinkTimeline timeline{};
    /// Measures the link for `UdpClient::recorded_link`, with about 1.3 kB a second up and 3.6
    /// down.
    bool record_link = false;
};

/// One encrypted connection to a `UdpServer`. It starts to connect when it is first polled.
class UdpClient final : public Transport {
public:
    /// Throws `BadInput` for a malformed address or token, and `Error` for an unknown host.
    explicit UdpClient(const UdpClientOptions& options = {});
    ~UdpClient() override;

    /// Changes the impairment from now on.
    void set_link(const Link& link);
    /// What the link has done to packets each way, in the first six hours, as the text of a CSV
    /// file that `load_link_trace` reads. It is empty without `UdpClientOptions::record_link`, and
    /// until the server has answered.
    [[nodiscard]] std::string recorded_link() const;

    /// These are as `Transport` describes them.
    void poll(Time now, Listener& listener) override;
    void send(PeerId peer, Delivery delivery, Bytes packet) override;
    void disconnect(PeerId peer, std::string_view reason) override;
    void flush() override;
    [[nodiscard]] std::size_t backlog(PeerId peer) const override;
    [[nodiscard]] Traffic traffic() const override;

private:
    class Host;
    std::unique_ptr<Host> host_;
};

} // namespace surefoot
