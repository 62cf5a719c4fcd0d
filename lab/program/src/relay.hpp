#pragma once

#include "link/delay_queue.hpp"
#include "link/lane.hpp"
#include "link_flags.hpp"
#include "os/handle.hpp"
#include "udp/socket.hpp"

#include <map>
#include <ostream>
#include <vector>

namespace surefoot::lab_program {

/// Gives each client a socket of its own toward the server, and a link of its own.
class Relay {
public:
    /// Throws `BadInput` if the two are one address, and `Error` if it cannot listen.
    Relay(const detail::Address& listen, const detail::Address& server,
          const cli::LinkFlags& flags);

    [[nodiscard]] detail::Address address() const { return front_.address(); }

    /// Waits until there is something to do, and does it.
    void turn();
    void report(std::ostream& out) const;

private:
    struct Route {
        Route(const detail::Address& server, detail::Lane to_server, detail::Lane to_client,
              Time now)
            : socket(detail::local_address_for(server)), up(std::move(to_server)),
              down(std::move(to_client)), made_at(now) {}

        detail::Socket socket;
        detail::Lane up;
        detail::Lane down;
        Time made_at;
        Time used_at{};
    };

    struct Held {
        detail::Address client;
        detail::Direction direction{};
        std::vector<std::byte> bytes;
    };

    void wait();
    template <class Handle> void read_each(detail::Socket& socket, Handle handle);
    void read_from_clients(Time now);
    void read_from_server(const detail::Address& client, Route& route, Time now);
    [[nodiscard]] detail::Lane next_lane(detail::Direction direction) const;
    Route* route_for(const detail::Address& client, Time now);
    void hold(const detail::Address& client, Route& route, detail::Direction direction, Bytes bytes,
              Time now);
    void release(Time now);

    detail::Socket front_;
    detail::Address server_;
    Link link_;
    LinkTimeline timeline_;
    std::uint64_t seed_;
    std::uint64_t lagged_;
    std::map<detail::Address, Route> routes_;
    std::vector<os::Watch> watched_;
    detail::DelayQueue<Held> held_;
    std::size_t held_bytes_ = 0;
    std::vector<std::byte> room_ = std::vector<std::byte>(detail::largest_udp_payload);
    std::uint64_t clients_seen_ = 0;
    std::uint64_t received_ = 0;
    std::uint64_t lost_ = 0;
    std::uint64_t overflowed_ = 0;
};

} // namespace surefoot::lab_program
