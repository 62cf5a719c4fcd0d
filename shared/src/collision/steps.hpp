#pragma once

// A step is a rise of at most `step_height` from a floor to a tread or a ridge, whatever the face
// between them. It is a fact about the level, not about how a body came to it, so walking up,
// walking down, standing and jumping all agree on it.

#include "collision/floors.hpp"

namespace surefoot::detail {

/// If a contact is part of a step, the height of the step's top above the feet. It scans, so it
/// may not be called from inside a scan.
std::optional<float> step_top(Surroundings& around, const Walker& walker, Position feet,
                              const Contact& contact);

/// Where a capsule rests on a contact that is part of a step.
std::optional<Rest> rest_on_step(const Contact& contact, float top, float radius);

} // namespace surefoot::detail
