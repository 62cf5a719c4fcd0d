#include "interest/relevance.hpp"

#include "interest/budget.hpp"

namespace surefoot::detail {

std::span<Rank> Relevance::rank_neighbours(InterestContext& context, const Viewpoint& viewpoint) {
    const float limit = context.options.view_distance * 100;
    const std::span<Rank> ranking = context.ranking;
    for (float radius = std::min(search_radius_, limit);; radius = std::min(radius * 2, limit)) {
        std::size_t count = 0;
        context.history.near(viewpoint.place, radius, [&](Slot slot) {
            const SnapshotHistory::Sighting& other = context.history.sighting(slot);
            const float distance = viewpoint.distance_squared(other.centimetres);
            ranking[count] = ranked(distance, slot);
            count +=
                unsigned{distance <= radius * radius} & unsigned{other.player != viewpoint.player};
        });
        if (context.may_see) {
            const auto is_hidden = [&](Rank rank) {
                return !context.may_see(viewpoint.player,
                                        context.history.sighting(index_of(rank)).player);
            };
            Rank* first = ranking.data();
            count =
                static_cast<std::size_t>(std::remove_if(first, first + count, is_hidden) - first);
        }
        if (radius == limit || count >= view_size(context)) {
            search_radius_ = radius;
            return ranking.first(count);
        }
    }
}

std::span<const Rank> Relevance::find(InterestContext& context, const Viewpoint& viewpoint) {
    const std::size_t most = view_size(context);
    const std::span<Rank> visible = lowest(rank_neighbours(context, viewpoint), most);
    if (visible.size() == most) {
        search_radius_ = std::sqrt(key_of(visible.back())) * 1.2F + 100;
    }
    return visible;
}

} // namespace surefoot::detail
