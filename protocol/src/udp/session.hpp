#pragma once

#include "udp/cipher.hpp"
#include "udp/enet_engine.hpp"
#include "udp/link_probe.hpp"

#include <vector>

namespace surefoot::detail {

struct SessionRules {
    Time timeout = default_timeout;
    std::string_view silence_reason;
    std::size_t max_message_bytes = max_reliable_bytes;
    std::size_t max_backlog_bytes = SIZE_MAX;
    /// Pieces further ahead than this are left for the sender to repeat.
    std::uint16_t max_pieces_ahead = 2048;
};

/// A connection once it has keys, which is the same at both ends. It owns no socket.
class Session {
public:
    /// `clock` and `sink` must outlive it.
    Session(PeerId peer, Cipher cipher, const SessionRules& rules, const AwakeClock& clock,
            DatagramSink& sink);

    [[nodiscard]] bool is_open() const { return phase_ == Phase::open; }
    /// Whether it has ended and has nothing left to repeat.
    [[nodiscard]] bool is_closed() const { return phase_ == Phase::closed; }
    [[nodiscard]] bool has_timed_out() const;
    [[nodiscard]] std::size_t backlog() const;
    [[nodiscard]] std::size_t useful_backlog() const;
    Cipher& cipher() { return cipher_; }

    /// Acts on a datagram that `cipher()` has opened, and that is `age` older than this poll.
    void handle(const Opened& opened, Transport::Listener& listener, Time age = {});
    /// Keeps the connection alive, repeats what was lost, and ends it if it must.
    void run_timers(Transport::Listener& listener);

    void send(Delivery delivery, Bytes packet);
    void send_sealed(DatagramKind kind, Bytes payload = {});
    /// Sends the reliable data and acknowledgements that are waiting.
    void flush();
    /// Says goodbye, unless it has ended already.
    void close(std::string_view reason);

private:
    enum class Phase : std::uint8_t { open, saying_goodbye, closed };

    void queue_reliable(Bytes packet);
    void absorb_reliable(Bytes frame, Transport::Listener& listener);
    void fail(std::string_view reason, Transport::Listener& listener);

    PeerId peer_;
    Phase phase_ = Phase::open;
    bool owes_acknowledgements_ = false;
    const AwakeClock* clock_;
    DatagramSink* sink_;
    Time last_heard_;
    Time last_sent_;
    Time next_flush_{};
    SessionRules rules_;
    Cipher cipher_;
    std::vector<std::byte> partial_message_;
    std::string goodbye_;
    Time closes_at_{};
    LinkReporter link_reporter_;
    EnetEngine engine_;
};

} // namespace surefoot::detail
