#pragma once

#include "link/conduct.hpp"
#include "link/congestion_window.hpp"

#include <map>
#include <vector>

namespace surefoot::detail {

/// The simulated network's reliable channel: numbered pieces, each sent until it is acknowledged.
class SimulatedStream {
public:
    struct Piece {
        std::vector<std::byte> bytes;
        bool ends_packet = false;
        std::optional<Time> sent_at{};
        CongestionWindow::Departure departure{};
    };

    void queue(Bytes packet);
    void acknowledge(std::uint64_t number, Time now);
    CongestionWindow& window() { return window_; }
    [[nodiscard]] std::size_t useful_backlog() const { return window_.useful_backlog(); }
    [[nodiscard]] std::size_t backlog() const { return backlog_; }

    /// Calls `send(number, piece)` for what fits the window and is new or has waited too long.
    template <class Send> void send_due(Time now, Time retry_after, Send send) {
        std::size_t in_flight = 0;
        for (auto& [number, piece] : unacknowledged_) {
            in_flight += piece.bytes.size();
            if (in_flight > window_.bytes()) {
                return;
            }
            if (!piece.sent_at) {
                if (!window_.has_room_for(piece.bytes.size(), now)) {
                    return;
                }
                piece.departure = window_.sent(piece.bytes.size(), now);
            }
            if (!piece.sent_at || now - *piece.sent_at >= retry_after) {
                piece.sent_at = now;
                send(number, piece);
            }
        }
    }

    void receive(std::uint64_t number, Bytes bytes, bool ends_packet);
    /// The next packet in order, once all of it is here.
    std::optional<std::vector<std::byte>> next_packet();

private:
    CongestionWindow window_;
    std::map<std::uint64_t, Piece> unacknowledged_;
    std::uint64_t next_to_queue_ = 0;
    std::size_t backlog_ = 0;

    std::map<std::uint64_t, Piece> arrived_;
    std::uint64_t next_to_deliver_ = 0;
    std::vector<std::byte> partial_packet_;
};

} // namespace surefoot::detail
