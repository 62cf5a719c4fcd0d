#pragma once

#include <surefoot/level.hpp>

namespace surefoot::detail {

inline constexpr float max_friction = 100;

// What each part of a level counts toward `max_level_size`, besides its text. None takes more in
// the level's encoding.
inline constexpr std::size_t triangle_size = 44;
inline constexpr std::size_t keyframe_size = 32;
inline constexpr std::size_t platform_size = 1024;
inline constexpr std::size_t property_size = 64;
inline constexpr std::size_t part_size = 128;

std::size_t size_of(const LevelProperties& properties);
std::size_t level_size(const LevelData& data);

/// Throws `BadInput` if it is past `max_level_size`.
void check_level_size(std::size_t size);

/// Throws `BadInput` unless a step is safe on this data, whoever sent it.
void check_level(const LevelData& data);

} // namespace surefoot::detail
