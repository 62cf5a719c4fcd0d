#include "authority/snapshot_history.hpp"

namespace surefoot::detail {

SnapshotHistory::SnapshotHistory(const ViewLayout& layout, std::size_t slots, int tick_rate,
                                 Tick now)
    : layout_(layout), first_(now), rows_(2 * tick_rate + 4, slots * layout.width()),
      sightings_(slots), grid_(slots) {
    placed_.reserve(slots);
    points_.reserve(slots);
    begin(now);
}

void SnapshotHistory::begin(Tick tick) {
    tick_ = tick;
    missing_ = placed_.size();
    placed_.clear();
    points_.clear();
    for (std::size_t slot = 0; slot < sightings_.size(); ++slot) {
        sightings_[slot].player = PlayerId::none;
        layout_.set_id(rows_.at(tick) + slot * layout_.width(), PlayerId::none);
    }
}

void SnapshotHistory::place(Slot slot, PlayerId player, TeamId team, const void* state) {
    ViewLayout::Cell* row = rows_.at(tick_) + slot * layout_.width();
    layout_.quantize(state, row);
    layout_.set_id(row, player);
    missing_ -= tick_ > first_ && layout_.player(this->row(tick_ - 1, slot)) == player ? 1 : 0;
    sightings_[slot] = {
        {static_cast<float>(row[0]), static_cast<float>(row[1]), static_cast<float>(row[2])},
        player,
        team};
    placed_.push_back(slot);
    points_.push_back({row[0], row[2]});
}

void SnapshotHistory::end() {
    constexpr std::int32_t cell_centimetres = 512;
    last_departure_ = missing_ != 0 ? tick_ : last_departure_;
    grid_.build(points_, cell_centimetres);
}

} // namespace surefoot::detail
