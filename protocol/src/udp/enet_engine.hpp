#pragma once

#include "udp/datagram.hpp"

#include <functional>
#include <memory>

struct _ENetHost;

namespace surefoot::detail {

/// ENet's reliable delivery between two ends, cut off from the network: what it would send is
/// handed to us to seal, and it parses only what we have opened and checked.
///
/// A frame is the sender's time in two bytes, followed by ENet's commands.
class EnetEngine {
public:
    static constexpr std::size_t max_piece_bytes = 1150;

    /// Throws `Error` if the system has no socket or memory to spare.
    EnetEngine();
    ~EnetEngine();
    EnetEngine(const EnetEngine&) = delete;
    EnetEngine& operator=(const EnetEngine&) = delete;

    /// Opens what this thread's engines share, so that a failure shows early.
    static void prepare();

    void queue(Bytes piece);
    /// Bytes queued and not yet acknowledged.
    [[nodiscard]] std::size_t unacknowledged_bytes() const { return unacknowledged_bytes_; }
    [[nodiscard]] std::size_t unacknowledged_pieces() const { return unacknowledged_pieces_; }
    /// Hands over every frame that is due: acknowledgements, new pieces and retries.
    void emit_frames(const std::function<void(Bytes)>& emit);

    /// False if the frame holds something that an engine never sends.
    [[nodiscard]] bool absorb_frame(Bytes frame);
    /// Takes the next piece in order, if it has arrived.
    bool next_piece(Buffer& piece);

private:
    struct Hooks;

    void start_connected();
    bool tame_retries();

    _ENetHost* host_;
    std::size_t unacknowledged_bytes_ = 0;
    std::size_t unacknowledged_pieces_ = 0;
    /// The frame on its way out of ENet, or the datagram on its way in. It lies apart, so that
    /// a session fills few cache lines.
    std::unique_ptr<Buffer> in_transit_ = std::make_unique<Buffer>();
};

} // namespace surefoot::detail
