#pragma once

// A real server and real clients on loopback sockets. The clock that they are given is simulated,
// as is ENet's wall clock, so long timeouts pass quickly.

#include "ends.hpp"
#include "harness/ipv6.hpp"
#include "udp/socket.hpp"
#include "wall_clock.hpp"

#include <surefoot/udp.hpp>

#include <functional>
#include <list>

namespace surefoot::testing {

using detail::Address;

/// The loopback address of the family under test, which is IPv6 if SUREFOOT_TEST_IPV6 is set.
std::string test_host();
Address test_address(std::uint16_t port = 0);
/// What a server binds for a player who will move from `test_host` to this one. Nothing, and a
/// skip, if that takes IPv6 and there is none.
std::optional<std::string> bind_for_move_to(const std::string& host);

/// Everything that is waiting on a socket.
std::vector<std::pair<Address, std::string>> read_all(detail::Socket& socket);

/// Stands between one client and the server, as a home router does, and keeps what it sees.
class Relay {
public:
    explicit Relay(const Address& server);

    [[nodiscard]] std::string address() const { return front_.address().text(); }
    void forward();
    /// From now on the server sees the client at another port of this loopback host, which may
    /// be of the other family.
    void move_to(const std::string& host);
    /// Sends from the address at which the server knows the client.
    void send_as_client(const std::string& datagram);
    void send_as_server(const std::string& datagram);

    std::vector<std::string> sent_up;
    std::vector<std::string> sent_down;
    /// May change a datagram on its way up. False drops it.
    std::function<bool(std::string&)> filter_up = [](std::string&) { return true; };
    std::function<bool(std::string&)> filter_down = [](std::string&) { return true; };

private:
    Address server_;
    Address client_;
    detail::Socket front_{test_address()};
    std::optional<detail::Socket> back_{test_address()};
};

struct Player {
    explicit Player(const UdpClientOptions& options) : client(options) {}
    void send(Delivery delivery, std::string_view text) {
        client.send(server_peer, delivery, bytes_of(text));
    }

    UdpClient client;
    Heard heard;
    bool is_frozen = false;
};

class UdpRig {
public:
    /// The default address to bind stands for `test_host`.
    explicit UdpRig(UdpServerOptions options = {});

    [[nodiscard]] Address address() const { return test_address(server.port()); }
    Relay& add_relay() { return relays_.emplace_back(address()); }
    /// A client of the server, or of `via`, that has not been polled yet.
    Player& add(UdpClientOptions options = {}, const Relay* via = nullptr);
    /// The same, once both ends are connected.
    Player& join(const UdpClientOptions& options = {}, const Relay* via = nullptr);
    /// Why a new client is disconnected.
    std::string refusal_of(const UdpClientOptions& options = {}, const Relay* via = nullptr);

    void step();
    void run_for(Time span);
    /// Fails the test if this takes a real minute.
    void run_until(const std::function<bool()>& is_done);
    [[nodiscard]] std::uint64_t dropped(Drop why) const;

    UdpServer server;
    Heard heard;
    std::list<Player> players;
    Time now = 1000h;
    Time wall_clock_error{};
    Time step_length = 4ms;
    bool server_is_frozen = false;

private:
    std::list<Relay> relays_;
    StoppedWallClock wall_clock_;
};

} // namespace surefoot::testing
