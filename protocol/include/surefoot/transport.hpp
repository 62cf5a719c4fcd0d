#pragma once

#include <surefoot/error.hpp>
#include <surefoot/time.hpp>

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace surefoot {

/// Bytes that somebody else owns.
using Bytes = std::span<const std::byte>;

/// One connection of a transport. A transport never gives one number twice.
enum class PeerId : std::uint32_t {};

/// How a packet travels.
enum class Delivery : std::uint8_t {
    /// At most once, in any order, and never held back for another packet.
    unreliable,
    /// Exactly once and in order.
    reliable,
};

/// The largest unreliable packet.
inline constexpr std::size_t max_unreliable_bytes = 1150;

/// The largest reliable packet.
inline constexpr std::size_t max_reliable_bytes = std::size_t{32} * 1024;

/// UDP payload, counting every header, retry and acknowledgement of ours.
struct Traffic {
    std::uint64_t bytes_sent = 0;
    std::uint64_t bytes_received = 0;
};

/// Carries packets between a server and its clients. `UdpServer` and `UdpClient` use real sockets
/// and `SimulatedNetwork` uses none; a game may bring its own.
class Transport {
public:
    /// Hears what `poll` finds. It may call `send` and `disconnect`.
    class Listener {
    public:
        virtual ~Listener() = default;
        /// A connection is ready. `identity` is the name in its join token, or empty.
        virtual void connected(PeerId peer, std::string_view identity) = 0;
        /// A packet arrived. The bytes last until this returns.
        virtual void received(PeerId peer, Delivery delivery, Bytes packet) = 0;
        /// The same for a packet that had lain in the system for `age` when the poll began. A
        /// transport that knows may call it in place of `received`.
        virtual void received_with_age(PeerId peer, Delivery delivery, Bytes packet, Time /*age*/) {
            received(peer, delivery, packet);
        }
        /// The other end closed the connection, it fell silent, or it could not be made.
        virtual void disconnected(PeerId peer, std::string_view reason) = 0;
    };

    virtual ~Transport() = default;

    /// Reports what has happened since the last call. It never blocks, and its work is bounded.
    virtual void poll(Time now, Listener& listener) = 0;
    /// Sends or queues a packet. A peer that is gone is ignored.
    virtual void send(PeerId peer, Delivery delivery, Bytes packet) = 0;
    /// Closes a connection and tells the other end why. The listener hears no more of that peer.
    virtual void disconnect(PeerId peer, std::string_view reason) = 0;
    /// Puts what was queued on the wire.
    virtual void flush() = 0;

    /// Reliable bytes that the peer has not acknowledged yet.
    [[nodiscard]] virtual std::size_t backlog(PeerId peer) const = 0;
    /// The backlog that keeps the peer's link busy until the next tick. A long stream, such as a
    /// level, is queued up to it.
    [[nodiscard]] virtual std::size_t useful_backlog(PeerId /*peer*/) const {
        return std::size_t{96} * 1024;
    }
    /// Totals over all peers.
    [[nodiscard]] virtual Traffic traffic() const = 0;
};

} // namespace surefoot
