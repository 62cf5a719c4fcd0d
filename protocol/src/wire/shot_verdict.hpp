#pragma once

// The game message with which surefoot-server answers a press of `button::fire`.

#include "game/schema.hpp"

#include <surefoot/transport.hpp>

namespace surefoot::detail {

struct ShotVerdict {
    /// The tick of the press.
    Tick tick;
    /// `PlayerId::none` for a miss.
    PlayerId target = PlayerId::none;
    /// From the eye to where the ray ended.
    float distance = 0;
};

Blob encode_verdict(const ShotVerdict& verdict);
std::optional<ShotVerdict> decode_verdict(Bytes message);

} // namespace surefoot::detail
