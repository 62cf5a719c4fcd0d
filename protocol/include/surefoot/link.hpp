#pragma once

#include <surefoot/transport.hpp>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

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
    /// These add to the delay, jitter and loss of one way: up is toward the server.
    double up_delay_ms = 0, down_delay_ms = 0;
    double up_jitter_ms = 0, down_jitter_ms = 0;
    double up_loss_percent = 0, down_loss_percent = 0;
    /// The bandwidth of each way, IP and UDP headers included; 0 is no limit.
    double up_kbit_s = 0, down_kbit_s = 0;
    /// Packets queue for that bandwidth, and one that would wait longer than this is dropped.
    double queue_ms = 1000;
};

/// A recording of what a real link did to packets, which repeats when it has played.
class LinkTrace;

/// Loads a CSV file with the columns `ms`, `up_ms` and `down_ms`, the output of `ping -D`, or a
/// Mahimahi pair by the stem of its `.up` and `.down` files. Throws `BadInput`, naming the file
/// and line.
[[nodiscard]] std::shared_ptr<const LinkTrace> load_link_trace(const std::string& path);

/// A span in which a link holds packets back. At its end it delivers them all.
struct Stall {
    /// When it starts and how long it lasts, in seconds.
    double at = 0;
    double seconds = 0;
    /// Whether it holds what goes to the server, and what goes to the client.
    bool up = true;
    bool down = true;
};

/// What happens to a link as time passes, on top of its `Link`. The time counts from when its
/// client starts to connect.
struct LinkTimeline {
    /// It may be null.
    std::shared_ptr<const LinkTrace> trace{};
    /// The share of the trace to skip at first, from 0 to 1.
    double trace_start = 0;
    /// In any order, and they may overlap.
    std::vector<Stall> stalls{};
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
    [[nodiscard]] Transport& add_client(const Link& link = {}, const LinkTimeline& timeline = {});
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
