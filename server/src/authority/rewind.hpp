#pragma once

#include "authority/players.hpp"

namespace surefoot::detail {

/// Casts a ray against the level, and against the players where the shooter's client drew them.
/// `state` is room for one of the game's states.
std::optional<ShotHit> rewound_raycast(const StepContext& context, const ViewLayout& layout,
                                       const SnapshotHistory& history, const Players& players,
                                       PlayerId shooter, Sight sight, Time max_rewind,
                                       const Ray& ray, Blob& state);

} // namespace surefoot::detail
