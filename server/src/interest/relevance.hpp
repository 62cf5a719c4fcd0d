#pragma once

#include "interest/interest_context.hpp"

namespace surefoot::detail {

/// Finds the players that one client should see: the nearest that the rules allow.
class Relevance {
public:
    /// Their slots, ranked by distance. The list lasts until the context's `ranking` is next used.
    std::span<const Rank> find(InterestContext& context, const Viewpoint& viewpoint);

private:
    std::span<Rank> rank_neighbours(InterestContext& context, const Viewpoint& viewpoint);

    /// How far the last search had to look.
    float search_radius_ = 1000;
};

} // namespace surefoot::detail
