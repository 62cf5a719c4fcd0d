#include "relay.hpp"

#include "link/link_settings.hpp"
#include "steady_clock.hpp"

#include <surefoot/error.hpp>

#include <algorithm>

namespace surefoot::lab_program {
namespace {

using namespace detail;

constexpr std::size_t max_clients = 4096;
constexpr std::size_t max_held_bytes = std::size_t{256} << 20U;
/// What holding a datagram costs beyond its bytes.
constexpr std::size_t held_overhead = 128;
constexpr Time idle_limit = std::chrono::minutes(2);
constexpr Time longest_wait = std::chrono::milliseconds(100);
constexpr int reads_per_turn = 256;
constexpr int front_buffer_bytes = 4 << 20;

} // namespace

Relay::Relay(const Address& listen, const Address& server, const cli::LinkFlags& flags)
    : front_(listen, front_buffer_bytes), server_(server), link_(flags.load_link()),
      timeline_(flags.load_timeline()), seed_(flags.seed), lagged_(flags.lagged) {
    const Address own = front_.address();
    const bool takes_family = !own.host.is_ipv4() || server.host.is_ipv4();
    if (own == server ||
        (own.host.is_any() && takes_family && own.port == server.port && server.is_loopback())) {
        throw BadInput("--listen and --to are the same address");
    }
}

void Relay::turn() {
    wait();
    const Time now = cli::steady_now();
    auto watched = watched_.begin() + 1;
    for (auto& [client, route] : routes_) {
        if ((watched++)->is_ready) {
            read_from_server(client, route, now);
        }
    }
    read_from_clients(now);
    release(now);
    std::erase_if(routes_,
                  [now](const auto& entry) { return now - entry.second.used_at > idle_limit; });
}

void Relay::report(std::ostream& out) const {
    out << "clients " << clients_seen_ << ", datagrams " << received_ << ", lost " << lost_
        << ", over the proxy's limits " << overflowed_ << '\n';
}

void Relay::wait() {
    watched_.assign(1, {front_.handle()});
    for (const auto& [client, route] : routes_) {
        watched_.push_back({route.socket.handle()});
    }
    const Time now = cli::steady_now();
    const Time left = held_.next_arrival().value_or(now + longest_wait) - now;
    os::wait_for_any(watched_, std::clamp(left, Time{}, longest_wait));
}

template <class Handle> void Relay::read_each(Socket& socket, Handle handle) {
    for (int read = 0; read < reads_per_turn; ++read) {
        const Socket::Received received = socket.receive(room_);
        if (received.status != Socket::Received::Status::datagram) {
            return;
        }
        ++received_;
        handle(received.from, received.bytes);
    }
}

void Relay::read_from_clients(Time now) {
    read_each(front_, [&](const Address& client, Bytes bytes) {
        if (Route* route = route_for(client, now)) {
            hold(client, *route, Direction::to_server, bytes, now);
        } else {
            ++overflowed_;
        }
    });
}

void Relay::read_from_server(const Address& client, Route& route, Time now) {
    read_each(route.socket, [&](const Address& from, Bytes bytes) {
        if (from.port == server_.port) {
            hold(client, route, Direction::to_client, bytes, now);
        }
    });
}

Lane Relay::next_lane(Direction direction) const {
    if (clients_seen_ >= lagged_) {
        return {clean_link, direction, seed_, clients_seen_};
    }
    LinkTimeline timeline = timeline_;
    timeline.trace_start = trace_start(seed_, clients_seen_);
    return {link_, direction, seed_, clients_seen_, timeline};
}

Relay::Route* Relay::route_for(const Address& client, Time now) {
    if (const auto known = routes_.find(client); known != routes_.end()) {
        return &known->second;
    }
    if (routes_.size() >= max_clients) {
        return nullptr;
    }
    try {
        const auto added = routes_.try_emplace(client, server_, next_lane(Direction::to_server),
                                               next_lane(Direction::to_client), now);
        ++clients_seen_;
        return &added.first->second;
    } catch (const Error&) {
        return nullptr; // Out of sockets. Those who have one go on.
    }
}

void Relay::hold(const Address& client, Route& route, Direction direction, Bytes bytes, Time now) {
    route.used_at = now;
    if (held_bytes_ > max_held_bytes) {
        ++overflowed_;
        return;
    }
    const Fate fate = (direction == Direction::to_server ? route.up : route.down)
                          .next_fate(now - route.made_at, bytes.size());
    lost_ += fate.copies == 0 ? 1 : 0;
    for (const Time delay : fate) {
        held_.push(now + delay) = {client, direction, {bytes.begin(), bytes.end()}};
        held_bytes_ += bytes.size() + held_overhead;
    }
}

void Relay::release(Time now) {
    while (Held* due = held_.pop(now)) {
        const Held held = std::move(*due);
        held_bytes_ -= held.bytes.size() + held_overhead;
        if (held.direction == Direction::to_client) {
            front_.send(held.client, held.bytes);
        } else if (const auto route = routes_.find(held.client); route != routes_.end()) {
            route->second.socket.send(server_, held.bytes);
        }
    }
}

} // namespace surefoot::lab_program
