#pragma once

#include "interest/budget.hpp"
#include "interest/known_entities.hpp"

namespace surefoot::detail {

/// Writes the most urgent of the entities that a client has stale, in so many bytes, each as a
/// delta from what it has acknowledged.
void write_entity_deltas(InterestContext& context, const Viewpoint& viewpoint,
                         KnownEntities& entities, int bytes, Budget& budget,
                         SnapshotWriter& snapshot);

} // namespace surefoot::detail
