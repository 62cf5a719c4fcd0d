#pragma once

// A link as users give it, in flags and in scenario files.

#include <surefoot/link.hpp>

#include <array>
#include <string_view>

namespace surefoot::detail {

/// What the players have who are not among the lagged ones.
inline constexpr Link clean_link{.rtt_ms = 30};

inline constexpr double max_kbit_s = 100'000'000;

/// One number of a link.
struct LinkKey {
    /// In a scenario file.
    std::string_view name;
    double Link::*member;
    double min;
    double max;
    std::string_view help;

    [[nodiscard]] std::string flag() const;
};

inline constexpr std::array<LinkKey, 14> link_keys{{
    {"rtt", &Link::rtt_ms, 0, 5000, "Simulated round trip, in ms"},
    {"jitter", &Link::jitter_ms, 0, 2000, "Each packet is early or late by up to this many ms"},
    {"loss", &Link::loss_percent, 0, 100, "Percent of packets lost, each way"},
    {"burst", &Link::burst, 1, 1000, "Mean length of a run of losses"},
    {"duplicate", &Link::duplicate_percent, 0, 100, "Percent of packets sent twice"},
    {"up_delay", &Link::up_delay_ms, 0, 2500, "More ms of delay toward the server"},
    {"down_delay", &Link::down_delay_ms, 0, 2500, "More ms of delay toward the client"},
    {"up_jitter", &Link::up_jitter_ms, 0, 2000, "More ms of jitter toward the server"},
    {"down_jitter", &Link::down_jitter_ms, 0, 2000, "More ms of jitter toward the client"},
    {"up_loss", &Link::up_loss_percent, 0, 100, "More percent lost toward the server"},
    {"down_loss", &Link::down_loss_percent, 0, 100, "More percent lost toward the client"},
    {"up_bandwidth", &Link::up_kbit_s, 0, max_kbit_s, "The kbit/s toward the server alone"},
    {"down_bandwidth", &Link::down_kbit_s, 0, max_kbit_s, "The kbit/s toward the client alone"},
    {"queue", &Link::queue_ms, 0, 60'000, "The most ms that a packet waits for the bandwidth"},
}};

/// Throws `BadInput` for a value that no link can have. Code may go past the ranges of the keys.
void check_link(const Link& link);

/// Throws `BadInput` for a stall or a start that no link can have.
void check_timeline(const LinkTimeline& timeline);

/// Sets the ways that `up`, `down` or `both` means. False for any other word.
[[nodiscard]] bool parse_ways(std::string_view word, bool& up, bool& down);

/// From `START,SECONDS,WAY`. Throws `BadInput`, naming the flag.
Stall parse_span(std::string_view flag, std::string_view text);

} // namespace surefoot::detail
