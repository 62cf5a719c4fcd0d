#pragma once

// The game message with which `judge_shot` answers a press of `button::fire`.

#include <surefoot/game.hpp>
#include <surefoot/transport.hpp>

#include <optional>
#include <vector>

namespace surefoot {

/// What a shot met, as its shooter is told.
struct ShotVerdict {
    /// The tick of the press.
    Tick tick;
    /// `PlayerId::none` for a miss.
    PlayerId target = PlayerId::none;
    /// From the eye to where the ray ended.
    float distance = 0;
};

/// The verdict in a message, or nothing if it cannot be one.
[[nodiscard]] std::optional<ShotVerdict> decode_verdict(Bytes message);

namespace detail {
/// The message for a verdict.
[[nodiscard]] std::vector<std::byte> encode_verdict(const ShotVerdict& verdict);
} // namespace detail

} // namespace surefoot
