#pragma once

#include "link/congestion_window.hpp"
#include "udp/datagram.hpp"

#include <deque>
#include <functional>
#include <memory>
#include <vector>

struct _ENetHost;

namespace surefoot::detail {

/// ENet's reliable delivery between two ends, cut off from the network: what it would send is
/// handed to us to seal, and it parses only what we have opened and checked.
///
/// A frame is the sender's time in two bytes, followed by ENet's commands.
class EnetEngine {
public:
    static constexpr std::size_t max_piece_bytes = 1150;

    /// It holds up to `max_pieces_ahead` that arrive early. Throws `Error` if the system has no
    /// socket or memory to spare.
    explicit EnetEngine(std::uint16_t max_pieces_ahead);
    ~EnetEngine();
    EnetEngine(const EnetEngine&) = delete;
    EnetEngine& operator=(const EnetEngine&) = delete;

    /// Opens what this thread's engines share, so that a failure shows early.
    static void prepare();

    void queue(Bytes piece);
    /// Lets the queued pieces go that the window has room for, and returns whether there were any.
    bool release_pieces(Time now) { return has_waiting_pieces_ && release_waiting_pieces(now); }
    /// Widens the window for a connection that is about to close.
    void hurry_last_pieces() { apart_->window.open_wide(); }
    [[nodiscard]] std::size_t useful_backlog() const { return apart_->window.useful_backlog(); }
    /// Bytes queued and not yet acknowledged.
    [[nodiscard]] std::size_t unacknowledged_bytes() const { return unacknowledged_bytes_; }
    [[nodiscard]] std::size_t unacknowledged_pieces() const { return unacknowledged_pieces_; }
    /// Hands over every frame that is due: acknowledgements, new pieces and retries.
    void emit_frames(const std::function<void(Bytes)>& emit);

    /// False if the frame holds something that an engine never sends.
    [[nodiscard]] bool absorb_frame(Bytes frame, Time now);
    /// Takes the next piece in order, if it has arrived.
    bool next_piece(Buffer& piece);

private:
    struct Hooks;
    struct Receipt;
    /// What only reliable traffic uses. It lies apart, so that a session fills few cache lines.
    struct Apart {
        /// The frame on its way out of ENet, or the datagram on its way in.
        Buffer in_transit;
        std::deque<std::vector<std::byte>> waiting_pieces;
        CongestionWindow window;
        Time absorbing_at{};
    };

    bool release_waiting_pieces(Time now);
    void start_connected();
    bool tame_retries();

    _ENetHost* host_;
    std::size_t unacknowledged_bytes_ = 0;
    std::size_t unacknowledged_pieces_ = 0;
    std::uint16_t max_pieces_ahead_;
    bool has_waiting_pieces_ = false;
    std::unique_ptr<Apart> apart_ = std::make_unique<Apart>();
};

} // namespace surefoot::detail
