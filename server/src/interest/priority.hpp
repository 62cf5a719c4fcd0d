#pragma once

#include "interest/seats.hpp"

namespace surefoot::detail {

/// Puts the taken seats in the context's `ranking`. Lower is more urgent: first the near, then the
/// starving, then the rest by distance over waiting time.
void rank_by_urgency(InterestContext& context, const Viewpoint& viewpoint, float near_radius,
                     const Seats& seats);

} // namespace surefoot::detail
