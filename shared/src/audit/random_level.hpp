#pragma once

#include <surefoot/level.hpp>

namespace surefoot::detail {

/// A walled yard, 24 m across, with a rough floor, tumbled boxes, loose sheets and stairs. With
/// `moving`, it also has platforms and a jump pad. One seed gives the same level on every CPU.
LevelData random_level(std::uint64_t seed, Vec3 centre = {}, bool moving = false);

/// Adds fast and crushing platforms to a yard: a press, a thin wall and a turning arm.
void add_hazards(LevelData& level, std::uint64_t seed, Vec3 centre = {});

} // namespace surefoot::detail
