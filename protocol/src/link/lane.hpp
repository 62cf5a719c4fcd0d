#pragma once

#include "game/random.hpp"
#include "link/link_trace.hpp"

#include <surefoot/link.hpp>

#include <array>

namespace surefoot::detail {

/// How long each copy of a packet travels, soonest first: none if it is lost, two if it is
/// duplicated.
struct Fate {
    std::array<Time, 2> delays{};
    std::size_t copies = 0;

    [[nodiscard]] const Time* begin() const { return delays.data(); }
    [[nodiscard]] const Time* end() const { return delays.data() + copies; }
};

/// One direction of a `Link` and its timeline. It decides what happens to each packet. Its times
/// count from the start of the timeline.
class Lane {
public:
    /// Lanes with different `client` numbers draw different fates from one seed. Throws `BadInput`
    /// for a value out of range.
    Lane(const Link& link, Direction direction, std::uint64_t seed, std::uint64_t client = 0,
         const LinkTimeline& timeline = {});

    /// Throws `BadInput` for a value out of range.
    void set_link(const Link& link);
    /// Whether every packet arrives once and at once.
    [[nodiscard]] bool is_clear() const { return clear_; }
    /// Of a datagram with this much payload. Calls come in order of time.
    Fate next_fate(Time now = {}, std::size_t bytes = 0);
    /// How long a sender that knew this link would wait for an answer.
    [[nodiscard]] Time slow_round_trip(Time now) const {
        return round_trip_ + std::max(last_departure_ - now, Time{});
    }

private:
    struct Span {
        Time start;
        Time end;
    };

    void add_stalls(const std::vector<Stall>& stalls);
    void set_losses(double rate, double mean_run);
    Time end_of_stall(Time now);
    std::optional<Time> pass_bottleneck(Time now, std::size_t bytes);
    Time next_delay(bool jitters);

    Direction direction_;
    Random random_;
    bool clear_ = true;
    bool down_ = false;
    double delay_seconds_ = 0;
    double jitter_seconds_ = 0;
    double duplicate_chance_ = 0;
    double loss_after_arrival_ = 0;
    double loss_after_loss_ = 0;
    bool last_was_lost_ = false;
    double seconds_per_byte_ = 0;
    Time longest_queue_{};
    Time bottleneck_free_at_{};
    Time last_departure_{};
    Time round_trip_{};
    /// Those that have not ended, apart from each other, with the next one last.
    std::vector<Span> stalls_;
    std::optional<TracePlayer> trace_;
};

} // namespace surefoot::detail
