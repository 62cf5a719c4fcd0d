#pragma once

#include <surefoot/link.hpp>

#include <array>
#include <optional>
#include <vector>

namespace surefoot {

/// Each way holds either delays or turns.
class LinkTrace {
public:
    /// What becomes of a packet that is sent from a moment on.
    struct Delay {
        Time from;
        /// Nothing if it is lost.
        std::optional<Time> delay;
    };
    struct Way {
        /// In order, the first one from 0.
        std::vector<Delay> delays;
        /// The moments at which `turn_bytes` may pass, in order. Packets queue for them.
        std::vector<Time> turns;
        /// When it starts again; above 0.
        Time length{};
    };

    static constexpr std::size_t turn_bytes = 1500;

    LinkTrace(Way up, Way down);

    /// Toward the server, and toward the client.
    std::array<Way, 2> ways;
    /// The median delays of both ways together.
    Time usual_round_trip{};
};

namespace detail {

enum class Direction : std::uint8_t { to_server, to_client };

/// Where a player starts in a trace, as a share of it. Any number of players are spread about
/// evenly, and with seed 1 the first one starts at the start.
double trace_start(std::uint64_t seed, std::uint64_t player);

/// Plays one way of a trace, round and round.
class TracePlayer {
public:
    TracePlayer(std::shared_ptr<const LinkTrace> trace, Direction direction, double start_share);

    /// How long a packet takes, or nothing if it is lost. Calls come in order of time.
    std::optional<Time> delay(Time now, std::size_t bytes);
    [[nodiscard]] Time usual_round_trip() const { return trace_->usual_round_trip; }

private:
    std::optional<Time> wait_for_turns(Time now, std::size_t bytes);
    [[nodiscard]] Time time_of(std::int64_t turn) const;

    std::shared_ptr<const LinkTrace> trace_;
    const LinkTrace::Way* way_;
    Time start_;
    Time queue_empties_at_{};
    /// The turn that the last packet ended in, counted over all rounds, and what it left of it.
    std::int64_t turn_ = 0;
    std::size_t bytes_left_ = LinkTrace::turn_bytes;
};

} // namespace detail
} // namespace surefoot
