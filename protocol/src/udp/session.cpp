#include "udp/session.hpp"

#include "link/reader.hpp"
#include "wire/text.hpp"

#include <utility>

namespace surefoot::detail {
namespace {

/// Acknowledgements wait this long for company, which keeps a download under the rate limits.
constexpr Time flush_interval = std::chrono::milliseconds(5);

/// A piece starts with a byte that says whether its message ends there.
constexpr std::size_t piece_payload_bytes = EnetEngine::max_piece_bytes - 1;

/// About what ENet keeps for each piece. It also walks them all at each flush, so a backlog of tiny
/// messages must reach the limit sooner than its bytes would.
constexpr std::size_t piece_cost_bytes = 128;

} // namespace

Session::Session(PeerId peer, Cipher cipher, const SessionRules& rules, const AwakeClock& clock,
                 DatagramSink& sink)
    : peer_(peer), clock_(&clock), sink_(&sink), last_heard_(clock.now()), last_sent_(clock.now()),
      rules_(rules), cipher_(std::move(cipher)), engine_(rules.max_pieces_ahead) {}

bool Session::has_timed_out() const {
    return is_open() && clock_->now() - last_heard_ > rules_.timeout;
}

std::size_t Session::backlog() const { return is_open() ? engine_.unacknowledged_bytes() : 0; }

std::size_t Session::useful_backlog() const {
    return std::min(engine_.useful_backlog(), rules_.max_backlog_bytes / 2);
}

void Session::handle(const Opened& opened, Transport::Listener& listener, Time age) {
    last_heard_ = clock_->now();
    const Bytes payload = opened.payload.bytes();
    if (opened.kind == DatagramKind::goodbye) {
        if (std::exchange(phase_, Phase::closed) == Phase::open) {
            listener.disconnected(peer_, printable(text_of(payload), max_reason_bytes));
        }
    } else if (phase_ == Phase::saying_goodbye) {
        send_sealed(DatagramKind::goodbye, bytes_of(goodbye_));
    } else if (is_open() && opened.kind == DatagramKind::reliable) {
        absorb_reliable(payload, listener);
    } else if (is_open() && opened.kind == DatagramKind::unreliable &&
               payload.size() <= max_unreliable_bytes) {
        listener.received_with_age(peer_, Delivery::unreliable, payload, age);
    } else if (is_open() && opened.kind == DatagramKind::link_probe) {
        if (const auto answer = link_reporter_.answer(payload, clock_->now())) {
            send_sealed(DatagramKind::link_report, answer->bytes());
        }
    }
}

void Session::absorb_reliable(Bytes frame, Transport::Listener& listener) {
    if (!engine_.absorb_frame(frame, clock_->now())) {
        fail("malformed reliable data", listener);
        return;
    }
    owes_acknowledgements_ = true;
    for (Buffer piece; is_open() && engine_.next_piece(piece);) {
        Reader reader(piece.bytes());
        const bool ends_message = reader.take_number(1) != 0;
        if (partial_message_.size() + reader.rest().size() > rules_.max_message_bytes) {
            fail("a message is over the limit of " + std::to_string(rules_.max_message_bytes) +
                     " bytes",
                 listener);
            return;
        }
        partial_message_.insert(partial_message_.end(), reader.rest().begin(), reader.rest().end());
        if (ends_message) {
            listener.received(peer_, Delivery::reliable, std::exchange(partial_message_, {}));
        }
    }
}

void Session::run_timers(Transport::Listener& listener) {
    const Time now = clock_->now();
    if (!is_open()) {
        phase_ = now >= closes_at_ ? Phase::closed : phase_;
    } else if (has_timed_out()) {
        fail(rules_.silence_reason, listener);
    } else if (backlog() + piece_cost_bytes * engine_.unacknowledged_pieces() >
               rules_.max_backlog_bytes) {
        fail("too far behind: over " + std::to_string(rules_.max_backlog_bytes) +
                 " reliable bytes are unacknowledged",
             listener);
    } else {
        flush();
        if (const auto beacon = link_reporter_.beacon(now)) {
            send_sealed(DatagramKind::link_report, beacon->bytes());
        }
        if (now - last_sent_ >= keepalive_interval) {
            send_sealed(DatagramKind::keepalive);
        }
    }
}

void Session::send(Delivery delivery, Bytes packet) {
    if (!is_open()) {
        return;
    }
    if (delivery == Delivery::unreliable) {
        send_sealed(DatagramKind::unreliable, packet);
    } else {
        queue_reliable(packet);
    }
}

void Session::queue_reliable(Bytes packet) {
    Reader reader(packet);
    do {
        const Bytes part = reader.take(piece_payload_bytes);
        engine_.queue(
            Buffer().append_number(reader.rest().empty() ? 1 : 0, 1).append(part).bytes());
    } while (!reader.rest().empty());
}

void Session::send_sealed(DatagramKind kind, Bytes payload) {
    last_sent_ = clock_->now();
    sink_->transmit(cipher_.seal(kind, payload).bytes());
}

void Session::flush() {
    const bool is_due = (owes_acknowledgements_ || backlog() > 0) && clock_->now() >= next_flush_;
    if (is_open() && (engine_.release_pieces(clock_->now()) || is_due)) {
        owes_acknowledgements_ = false;
        next_flush_ = clock_->now() + flush_interval;
        engine_.emit_frames([this](Bytes frame) { send_sealed(DatagramKind::reliable, frame); });
    }
}

void Session::close(std::string_view reason) {
    if (!is_open()) {
        return;
    }
    engine_.hurry_last_pieces();
    flush();
    phase_ = Phase::saying_goodbye;
    closes_at_ = clock_->now() + goodbye_linger;
    goodbye_ = printable(reason, max_reason_bytes);
    for (int copy = 0; copy < goodbye_copies; ++copy) {
        send_sealed(DatagramKind::goodbye, bytes_of(goodbye_));
    }
}

void Session::fail(std::string_view reason, Transport::Listener& listener) {
    close(reason);
    listener.disconnected(peer_, reason);
}

} // namespace surefoot::detail
