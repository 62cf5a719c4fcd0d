#pragma once

#include <surefoot/udp.hpp>

namespace surefoot::detail {

/// What a player is told.
std::string explain(Refusal refusal, std::uint16_t server_version);

} // namespace surefoot::detail
