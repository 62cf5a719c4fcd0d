#pragma once

#include <surefoot/link.hpp>
#include <surefoot/token.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace surefoot {

/// The port that servers and clients use unless told otherwise.
inline constexpr std::uint16_t default_port = 27500;

/// Where a server listens, whom it lets in, and its limits.
struct UdpServerOptions {
    /// An IPv4 address; `0.0.0.0` listens on all.
    std::string bind = "127.0.0.1";
    /// 0 takes any free port.
    std::uint16_t port = default_port;
    /// Clients beyond this are told that the server is full.
    int max_connections = 64;
    /// With a key, only holders of a token made with it get in.
    std::optional<ServerKey> key{};
    /// A peer that is silent for this long is dropped.
    Time timeout = std::chrono::seconds(10);
};

/// The server's end of encrypted connections over UDP.
class UdpServer final : public Transport {
public:
    /// Binds the port. Throws `Error` with the reason if it cannot.
    explicit UdpServer(const UdpServerOptions& options = {});
    ~UdpServer() override;

    /// The port that it bound.
    [[nodiscard]] std::uint16_t port() const;
    /// Blocks until a datagram arrives, a signal arrives or the time is up.
    void wait(Time at_most);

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

/// Where a client connects, and how.
struct UdpClientOptions {
    /// `HOST:PORT`, or `HOST` for the default port.
    std::string address = "127.0.0.1";
    /// A join token from `make_token`, if the server has a key.
    std::string token{};
    /// Impairs this client's datagrams, both ways.
    Link link{};
    /// Seeds the link.
    std::uint64_t seed = 1;
    /// A server that is silent for this long is given up.
    Time timeout = std::chrono::seconds(10);
};

/// One encrypted connection to a `UdpServer`. It starts to connect when it is first polled.
class UdpClient final : public Transport {
public:
    /// Throws `BadInput` for a malformed address or token, and `Error` for an unknown host.
    explicit UdpClient(const UdpClientOptions& options = {});
    ~UdpClient() override;

    /// Changes the impairment from now on.
    void set_link(const Link& link);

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
