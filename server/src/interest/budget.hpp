#pragma once

#include "interest/interest_context.hpp"

namespace surefoot::detail {

/// About this many of the nearest players are in every snapshot.
inline constexpr std::size_t always_fresh = 20;

/// How many players a client may see: no more than can each be sent five times a second.
std::size_t view_size(const InterestContext& context);

/// How many players fit in one client's snapshot, from what the last ones cost.
class Budget {
public:
    /// How many of `visible` players fit in so many bytes, if `arrivals` have no baseline.
    [[nodiscard]] float room(const InterestContext& context, int bytes, int visible,
                             int arrivals) const;
    void spent(std::size_t bytes, int players, int arrivals);

private:
    float bytes_per_player_ = 5;
};

} // namespace surefoot::detail
