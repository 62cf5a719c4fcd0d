#include "udp_rig.hpp"

#include <surefoot/error.hpp>

#include <enet/enet.h>

#include <cstdlib>

namespace surefoot::testing {
namespace {

UdpServerOptions on_free_port(UdpServerOptions options) {
    options.port = 0;
    if (options.bind == UdpServerOptions().bind) {
        options.bind = test_host();
    }
    return options;
}

} // namespace

std::string test_host() {
    static const bool uses_ipv6 = std::getenv("SUREFOOT_TEST_IPV6") != nullptr && has_ipv6();
    return uses_ipv6 ? "::1" : "127.0.0.1";
}

Address test_address(std::uint16_t port) { return detail::resolve_host(test_host(), port); }

std::optional<std::string> bind_for_move_to(const std::string& host) {
    if ((host == "::1") == (test_host() == "::1")) {
        return test_host();
    }
    return has_ipv6() ? std::optional<std::string>("::") : std::nullopt;
}

std::vector<std::pair<Address, std::string>> read_all(detail::Socket& socket) {
    std::vector<std::pair<Address, std::string>> datagrams;
    std::array<std::byte, detail::largest_udp_payload> room;
    for (auto received = socket.receive(room);
         received.status == detail::Socket::Received::Status::datagram;
         received = socket.receive(room)) {
        datagrams.emplace_back(received.from, detail::text_of(received.bytes));
    }
    return datagrams;
}

Relay::Relay(const Address& server) : server_(server) {}

void Relay::forward() {
    for (auto& [from, datagram] : read_all(front_)) {
        client_ = from;
        sent_up.push_back(datagram);
        if (filter_up(datagram)) {
            send_as_client(datagram);
        }
    }
    for (auto& [from, datagram] : read_all(*back_)) {
        sent_down.push_back(datagram);
        if (filter_down(datagram)) {
            send_as_server(datagram);
        }
    }
}

void Relay::move_to(const std::string& host) {
    const Address before = back_->address();
    while (back_->address() == before) {
        back_.emplace(detail::resolve_host(host, 0));
    }
    server_.host = detail::local_address_for(back_->address()).host;
}

void Relay::send_as_client(const std::string& datagram) {
    back_->send(server_, bytes_of(datagram));
}

void Relay::send_as_server(const std::string& datagram) {
    front_.send(client_, bytes_of(datagram));
}

UdpRig::UdpRig(UdpServerOptions options) : server(on_free_port(std::move(options))) {}

Player& UdpRig::add(UdpClientOptions options, const Relay* via) {
    options.address = via != nullptr ? via->address() : address().text();
    return players.emplace_back(options);
}

Player& UdpRig::join(const UdpClientOptions& options, const Relay* via) {
    Player& player = add(options, via);
    const std::size_t before = heard.peers.size();
    run_until([&] { return heard.peers.size() > before || !player.heard.reasons.empty(); });
    CAPTURE(player.heard.reasons);
    REQUIRE(player.heard.reasons.empty());
    return player;
}

std::string UdpRig::refusal_of(const UdpClientOptions& options, const Relay* via) {
    Player& player = add(options, via);
    run_until([&] { return !player.heard.reasons.empty() || !player.heard.peers.empty(); });
    return player.heard.reasons.empty() ? "it got in" : player.heard.reasons[0];
}

void UdpRig::step() {
    now += step_length;
    enet_time_set(static_cast<enet_uint32>((now + wall_clock_error) / 1ms));
    for (Player& player : players) {
        if (!player.is_frozen) {
            player.client.poll(now, player.heard);
            player.client.flush();
        }
    }
    for (Relay& relay : relays_) {
        relay.forward();
    }
    if (!server_is_frozen) {
        server.poll(now, heard);
        server.flush();
    }
}

void UdpRig::run_for(Time span) {
    for (const Time end = now + span; now < end;) {
        step();
    }
}

void UdpRig::run_until(const std::function<bool()>& is_done) {
    const auto limit = std::chrono::steady_clock::now() + 60s;
    while (!is_done()) {
        if (std::chrono::steady_clock::now() > limit) {
            FAIL("it never happened");
        }
        step();
    }
}

std::uint64_t UdpRig::dropped(Drop why) const {
    return server.stats().dropped.at(static_cast<std::size_t>(why));
}

} // namespace surefoot::testing
