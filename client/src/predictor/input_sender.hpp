#pragma once

#include "predictor/client_clock.hpp"
#include "predictor/prediction.hpp"

namespace surefoot::detail {

/// Which inputs leave when. A packet repeats at most the grace time's worth, whatever the link
/// does. In a stall packets leave less often, and older inputs go again only once the server has
/// shown that it lacks them, so a queue is never filled with what it already holds.
class InputSender {
public:
    using Send = std::function<void(Bytes)>;

    InputSender(const JoinedGame& joined, const ClientClock& clock, Prediction& prediction,
                Time now);

    void hear(const OwnerReport& report);
    /// Sends what is due. Call it once in each update, after the ticks.
    void update(Time now, SnapshotAck ack, const NoticeAcks& notices, const Send& send);
    /// For how long an answer has been overdue, if that is long enough to be a stall; or else 0.
    [[nodiscard]] Time stall() const { return stall_; }

private:
    void watch_for_stall(Time now);
    [[nodiscard]] bool is_packet_due(Time now) const;
    /// An input older than this would miss the grace time.
    [[nodiscard]] TickCount repeated_ticks() const;
    void send_newest(Time now, const Send& send);
    void send_repair(const Send& send);

    const JoinedGame& joined_;
    const ClientClock& clock_;
    Prediction& prediction_;

    Time last_sent_;
    Tick sent_through_;
    /// The server needs nothing up to this tick.
    Tick inputs_through_;
    /// The newest input that is known to have arrived, and when the next one left.
    Tick newest_arrived_;
    std::optional<Time> unanswered_since_;
    Time stall_{};

    /// One attempt to fill a gap in the server's inputs.
    struct Repair {
        Tick sent_through;
        Tick last;
        int copies_left = 0;
        /// When this input has arrived, so has the repair, unless it was lost.
        Tick followed_by;
    } repair_;

    InputPacket packet_;
    std::array<std::byte, max_unreliable_bytes> bytes_{};
};

} // namespace surefoot::detail
