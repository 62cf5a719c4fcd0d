#include "interest/priority.hpp"

namespace surefoot::detail {

void rank_by_urgency(InterestContext& context, const Viewpoint& viewpoint, float near_radius,
                     const Seats& seats) {
    const auto starving = static_cast<float>(std::max(2, context.options.snapshot_rate / 3));
    const float near = near_radius * near_radius;
    context.ranking.clear();
    for (unsigned index = 0; index < seats.all().size(); ++index) {
        const Seats::Occupant& seat = seats.all()[index];
        if (seat.use != Seats::Use::taken) {
            continue;
        }
        const float distance =
            viewpoint.distance_squared(context.history.sighting(seat.slot).centimetres);
        const float waited = seat.waited;
        // With a small budget even the near must take turns with those who waited longest.
        const float overdue = waited - starving;
        const float key_if_near = distance / ((near + 1) * waited * 4);
        const float key_if_far = 2 + distance / waited;
        const std::array keys{key_if_far, key_if_near};
        const float key = overdue > 0 ? 1 / overdue : keys[distance <= near ? 1 : 0];
        context.ranking.push_back(ranked(key, index));
    }
}

} // namespace surefoot::detail
