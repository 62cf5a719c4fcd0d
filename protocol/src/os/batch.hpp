#pragma once

#include "os/socket.hpp"

#include <algorithm>
#include <array>
#include <optional>

namespace surefoot::os {

/// Datagrams that cross into the system, or out of it, together. On Linux that takes one call.
class Batch {
public:
    static constexpr std::size_t max_datagram_bytes = 1200;

    using ArrivalClock = std::chrono::system_clock;

    struct Datagram {
        [[nodiscard]] Bytes bytes() const { return {room.data(), size}; }

        Address address;
        std::size_t size = 0;
        /// Known only after `note_arrivals`.
        std::optional<ArrivalClock::time_point> arrival;
        /// One that is too long for us is cut to a length that is still too long.
        std::array<std::byte, max_datagram_bytes + 1> room{};
    };

    static constexpr std::size_t capacity = 64;

    [[nodiscard]] std::span<const Datagram> datagrams() const { return {slots_.data(), count_}; }
    [[nodiscard]] bool is_full() const { return count_ == capacity; }

    /// Has the system note when each of a socket's datagrams arrives. False if it cannot.
    static bool note_arrivals(Socket& socket);

    /// Replaces the contents by what is waiting. False if the socket reported an error.
    bool receive(Socket& socket);

    /// The batch must not be full.
    void add(const Address& to, Bytes datagram) {
        Datagram& slot = slots_.at(count_++);
        slot.address = to;
        slot.size = datagram.size();
        std::ranges::copy(datagram, slot.room.begin());
    }
    /// Empties the batch, and returns how many datagrams the system refused.
    std::size_t send(Socket& socket);

private:
    std::size_t count_ = 0;
    std::array<Datagram, capacity> slots_;
};

} // namespace surefoot::os
