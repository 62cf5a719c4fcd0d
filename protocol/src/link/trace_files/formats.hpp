#pragma once

// The readers of recorded links. Each takes decoded text, and throws `BadInput` that names `path`.

#include "link/link_trace.hpp"

#include <string>
#include <string_view>

namespace surefoot::detail {

inline constexpr double longest_trace_ms = 30 * 24 * 3600e3;
inline constexpr double longest_delay_ms = 600e3;

constexpr Time from_milliseconds(double milliseconds) { return from_seconds(milliseconds / 1000); }

/// Nothing if no row is the header `ms,up_ms,down_ms`.
std::optional<LinkTrace> read_delay_table(std::string_view text, const std::string& path);

/// Nothing if no line is about a ping.
std::optional<LinkTrace> read_ping_log(std::string_view text, const std::string& path);

LinkTrace::Way read_mahimahi(std::string_view text, const std::string& path);

/// A way from delays in order of time. The last one lasts as long as the others do on average.
LinkTrace::Way way_of(std::vector<LinkTrace::Delay> delays);

} // namespace surefoot::detail
