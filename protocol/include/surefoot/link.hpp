#pragma once

#include <surefoot/transport.hpp>

#include <cstdint>
#include <memory>

namespace surefoot {

/// What a simulated link does to packets. The defaults do nothing.
struct Link {
    /// The round trip.
    double rtt_ms = 0;
    /// Each packet, each way, is early or late by up to this much, so packets reorder.
    double jitter_ms = 0;
    /// Of packets, each way.
    double loss_percent = 0;
    /// The mean length of a run of losses. At 1, each packet is lost on its own.
    double burst = 1;
    /// Of packets, each way.
    double duplicate_percent = 0;
    /// Nothing reaches the server.
    bool uplink_down = false;
    /// Nothing reaches the client.
    bool downlink_down = false;
};

/// A server and any number of clients joined by simulated links, on the caller's clock. One seed
/// gives one result. It counts bytes as the UDP transport would send them.
///
/// The network's time is the `now` of the server's latest poll, or what `advance` last set. The
/// `now` of a client's poll is ignored, so a client's clock may drift or have another epoch.
///
/// As over UDP, connecting takes two round trips, a duplicate is delivered once, reliable packets
/// are lost and sent again, and ten seconds of silence end a connection.
class SimulatedNetwork {
public:
    /// A network with no clients yet. The seed decides the fate of every packet.
    explicit SimulatedNetwork(std::uint64_t seed = 1);
    ~SimulatedNetwork();
    SimulatedNetwork(const SimulatedNetwork&) = delete;
    SimulatedNetwork& operator=(const SimulatedNetwork&) = delete;

    /// The server's end.
    [[nodiscard]] Transport& server();
    /// A new client's end, which connects when it is first polled. It lasts until `remove`.
    /// Throws `BadInput` if the link has a value out of range.
    [[nodiscard]] Transport& add_client(const Link& link = {});
    /// Changes one client's link from now on.
    void set_link(const Transport& client, const Link& link);
    /// Frees a client's end without a word to the server. Packets that it has sent still arrive.
    void remove(const Transport& client);
    /// Sets the network's time, which from then on no longer follows the server's polls. With it,
    /// clients can go on while the server is frozen.
    void advance(Time now);

private:
    class Switch;
    std::unique_ptr<Switch> switch_;
};

} // namespace surefoot
