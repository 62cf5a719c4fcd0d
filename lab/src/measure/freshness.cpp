#include "measure/freshness.hpp"

#include <algorithm>

namespace surefoot::detail {

void Freshness::ticked(Tick tick, std::vector<Place> places) {
    newest_ = tick;
    ticks_.push_back(std::move(places));
    if (std::ssize(ticks_) > kept_) {
        ticks_.pop_front();
    }
}

void Freshness::received(PlayerId viewer, Tick tick, std::span<const PlayerId> updated,
                         Mean& share) {
    const TickCount age = newest_ - tick;
    if (age < 0 || age >= std::ssize(ticks_)) {
        return;
    }
    const std::vector<Place>& places = *(ticks_.end() - 1 - age);
    const auto own = std::partition_point(
        places.begin(), places.end(), [&](const Place& place) { return place.player < viewer; });
    if (own == places.end() || own->player != viewer) {
        return;
    }
    others_.clear();
    for (const Place& place : places) {
        if (place.player != viewer) {
            const Vec3 offset = place.position - own->position;
            others_.emplace_back(dot(offset, offset), place.player);
        }
    }
    if (others_.size() > nearest) {
        std::partial_sort(others_.begin(), others_.begin() + nearest, others_.end());
        others_.resize(nearest);
    }
    for (const auto& other : others_) {
        share.add(std::find(updated.begin(), updated.end(), other.second) != updated.end() ? 1 : 0);
    }
}

} // namespace surefoot::detail
