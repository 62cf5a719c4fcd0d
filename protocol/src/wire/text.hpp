#pragma once

#include <string>
#include <string_view>

namespace surefoot::detail {

inline constexpr std::size_t max_name_bytes = 64;
inline constexpr std::size_t max_reason_bytes = 200;

/// Text from a peer, made safe for a terminal or a log: valid UTF-8 on one line, cut between
/// characters. Broken bytes, control characters and direction overrides become '?'.
std::string printable(std::string_view text, std::size_t max_bytes);

} // namespace surefoot::detail
