#pragma once

// Drawing a recorded value between two ticks. Each function moves `value` a share of the way to
// `next`.

#include <surefoot/game.hpp>

namespace surefoot::detail {

/// Moves the fields that blend, except those that change enough to snap.
void blend_fields(const ValueInfo& schema, void* value, const void* next, double share);

/// The same for an entity or a projectile. An entity that is put elsewhere stays as it is.
void blend_object(const GameTypeInfo& type, void* value, const void* next, double share);

} // namespace surefoot::detail
