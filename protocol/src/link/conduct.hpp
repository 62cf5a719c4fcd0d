#pragma once

// The sizes, timers and reasons that the UDP transport has and the simulated one copies.

#include <surefoot/error.hpp>
#include <surefoot/transport.hpp>

#include <algorithm>
#include <optional>
#include <string>

namespace surefoot::detail {

/// No datagram of ours is longer, so none is fragmented on any ordinary route.
inline constexpr std::size_t max_datagram_bytes = 1200;
/// What sealing adds to a packet: a header and an authentication tag.
inline constexpr std::size_t seal_bytes = 22;
static_assert(max_unreliable_bytes + seal_bytes <= max_datagram_bytes);

/// The handshake's four datagrams, without a token.
inline constexpr std::size_t knock_bytes = 39;
inline constexpr std::size_t challenge_bytes = 29;
inline constexpr std::size_t join_bytes = 53;
inline constexpr std::size_t accept_bytes = 63;

inline constexpr Time handshake_retry = std::chrono::milliseconds(100);
/// A client gives up on an address that has never answered after this long.
inline constexpr Time no_answer_timeout = std::chrono::seconds(5);
inline constexpr Time default_timeout = std::chrono::seconds(10);
/// An end that has sent nothing for this long sends an empty datagram.
inline constexpr Time keepalive_interval = std::chrono::milliseconds(250);
/// A goodbye goes out this many times at once, because the process may be about to exit.
inline constexpr int goodbye_copies = 6;
/// For this long after a goodbye, an end that still hears its peer says it again.
inline constexpr Time goodbye_linger = std::chrono::seconds(3);

/// A client has one connection.
inline constexpr PeerId server_peer{1};

inline constexpr std::string_view server_fell_silent = "timed out: the server fell silent";
inline constexpr std::string_view client_fell_silent = "timed out: the client fell silent";

/// The time that an end has spent listening. A gap between two polls counts for half a second at
/// most, so a stall of our own never passes for the peer's silence.
class AwakeClock {
public:
    void advance(Time now) {
        awake_ += std::clamp(now - last_poll_.value_or(now), Time::zero(), longest_gap);
        last_poll_ = now;
    }
    [[nodiscard]] Time now() const { return awake_; }

private:
    static constexpr Time longest_gap = std::chrono::milliseconds(500);

    std::optional<Time> last_poll_;
    Time awake_{};
};

inline void check_packet_size(Delivery delivery, Bytes packet) {
    const bool reliable = delivery == Delivery::reliable;
    const std::size_t limit = reliable ? max_reliable_bytes : max_unreliable_bytes;
    if (packet.size() > limit) {
        throw Error(std::string(reliable ? "a reliable" : "an unreliable") + " packet of " +
                    std::to_string(packet.size()) + " bytes is over the limit of " +
                    std::to_string(limit));
    }
}

inline Bytes bytes_of(std::string_view text) { return std::as_bytes(std::span(text)); }

inline std::string_view text_of(Bytes bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

} // namespace surefoot::detail
