#include "predictor/input_sender.hpp"

namespace surefoot::detail {
namespace {

using namespace std::chrono_literals;

/// While no ticks run, a packet still goes out this often, to acknowledge snapshots.
constexpr Time keep_alive = 50ms;
constexpr Time longest_pause = 100ms;
/// In a stall each input is still in this many packets within the grace time.
constexpr int copies_in_stall = 3;
constexpr int copies_of_repair = 3;

} // namespace

InputSender::InputSender(const JoinedGame& joined, const ClientClock& clock, Prediction& prediction,
                         Time now)
    : joined_(joined), clock_(clock), prediction_(prediction), last_sent_(now),
      packet_(joined.game.input) {
    packet_.epoch = joined.welcome.epoch;
}

void InputSender::hear(const OwnerReport& report) {
    inputs_through_ = std::max(inputs_through_, report.inputs_through);
    if (!report.timing || report.timing->tick <= newest_arrived_ ||
        report.timing->tick > sent_through_) {
        return;
    }
    newest_arrived_ = report.timing->tick;
    unanswered_since_.reset();
    for (Tick tick = std::max(newest_arrived_ + 1, prediction_.oldest());
         tick <= sent_through_ && !unanswered_since_; ++tick) {
        unanswered_since_ = prediction_.sent_at(tick);
    }
    if (inputs_through_ < newest_arrived_ && repair_.copies_left == 0 &&
        newest_arrived_ >= repair_.followed_by) {
        repair_ = {inputs_through_, newest_arrived_, copies_of_repair, {}};
    }
}

void InputSender::update(Time now, SnapshotAck ack, const NoticeAcks& notices, const Send& send) {
    watch_for_stall(now);
    if (!is_packet_due(now)) {
        return;
    }
    packet_.ack = ack;
    packet_.notices = notices;
    if (repair_.copies_left > 0) {
        send_repair(send);
    }
    send_newest(now, send);
}

void InputSender::watch_for_stall(Time now) {
    const Time overdue = clock_.is_synchronized() && unanswered_since_
                             ? now - *unanswered_since_ - clock_.time_to_answer()
                             : Time{};
    // On a lossy link a silence is more likely a run of losses, which more copies cure.
    const Time patience = 250ms + from_seconds(4 * std::min(clock_.loss(), 0.3));
    stall_ = overdue > (stall_ > Time{} ? Time(100ms) : patience) ? overdue : Time{};
}

bool InputSender::is_packet_due(Time now) const {
    const Time grace = Time(1s) * joined_.welcome.grace_ticks / joined_.world.tick_rate();
    const Time pause = stall_ > Time{} ? std::min(grace / copies_in_stall, longest_pause) : Time{};
    return now - last_sent_ >=
           (prediction_.tick() > sent_through_ ? pause : std::max(pause, keep_alive));
}

TickCount InputSender::repeated_ticks() const {
    return joined_.welcome.grace_ticks + clock_.margin_ticks();
}

void InputSender::send_newest(Time now, const Send& send) {
    last_sent_ = now;
    sent_through_ = prediction_.tick();
    prediction_.stamp(packet_, now);
    prediction_.fill(packet_, sent_through_,
                     std::min(repeated_ticks(), sent_through_ - inputs_through_));
    if (packet_.first_copy && !unanswered_since_) {
        unanswered_since_ = now;
    }
    send(encode_inputs(joined_.game.input, packet_, bytes_));
}

void InputSender::send_repair(const Send& send) {
    const Tick too_old = prediction_.tick() - repeated_ticks() - joined_.welcome.allowance_ticks;
    const Tick after =
        std::max({repair_.sent_through, inputs_through_, too_old, prediction_.oldest()});
    const Tick last = std::min(repair_.last, prediction_.tick() - repeated_ticks());
    TickCount count = std::clamp<TickCount>(last - after, 0, InputPacket::max_inputs);
    packet_.first_copy = false;
    while (count > 0) {
        prediction_.fill(packet_, after + count, count);
        const Bytes bytes = encode_inputs(joined_.game.input, packet_, bytes_);
        if (packet_.count == count) {
            send(bytes);
            repair_.followed_by = prediction_.tick();
            break;
        }
        // It has dropped the oldest, which the server needs first.
        count = packet_.count;
    }
    repair_.sent_through = after + count;
    if (count == 0 || repair_.sent_through >= last) {
        repair_.sent_through = inputs_through_;
        --repair_.copies_left;
    }
}

} // namespace surefoot::detail
