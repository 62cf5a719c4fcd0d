#pragma once

#include "authority/grid.hpp"
#include "authority/slot.hpp"
#include "game/tick_ring.hpp"
#include "wire/view_layout.hpp"

namespace surefoot::detail {

/// Every player as the others were shown them, for the last two seconds. Each is quantized once a
/// tick, and never changed when a late input mends the past: baselines and shots rely on that.
class SnapshotHistory {
public:
    struct Sighting {
        Vec3 centimetres;
        PlayerId player = PlayerId::none;
        TeamId team = TeamId::none;
    };

    SnapshotHistory(const ViewLayout& layout, std::size_t slots, int tick_rate, Tick now);

    /// Starts a tick in which nobody has been placed yet.
    void begin(Tick tick);
    void place(Slot slot, PlayerId player, TeamId team, const void* state);
    /// Makes `near` ready.
    void end();

    [[nodiscard]] Tick tick() const { return tick_; }
    /// How many ticks it has room for.
    [[nodiscard]] TickCount ticks() const { return rows_.ticks(); }
    /// The oldest tick that it still has.
    [[nodiscard]] Tick oldest() const { return std::max(first_, tick_ - rows_.ticks() + 1); }
    [[nodiscard]] const ViewLayout::Cell* row(Tick tick, Slot slot) const {
        return rows_.at(tick) + slot * layout_.width();
    }
    [[nodiscard]] const ViewLayout& layout() const { return layout_; }
    /// Who is in a slot on the newest tick, and where.
    [[nodiscard]] const Sighting& sighting(Slot slot) const { return sightings_[slot]; }

    /// The last tick on which a slot had lost the player that it had on the tick before.
    [[nodiscard]] Tick last_departure() const { return last_departure_; }

    /// Calls `visit(slot)` for everyone within `radius` of a point, both in centimetres, and for
    /// some others.
    template <class Visit> void near(Vec3 centre, float radius, Visit visit) const {
        const Grid::Point at{static_cast<std::int32_t>(centre.x),
                             static_cast<std::int32_t>(centre.z)};
        grid_.near(at, static_cast<std::int64_t>(radius), [&](const Grid::Cell& cell) {
            for (const Grid::Index member : grid_.members(cell)) {
                visit(placed_[member]);
            }
        });
    }

private:
    const ViewLayout& layout_;
    Tick first_;
    Tick tick_;
    Tick last_departure_;
    /// How many of the last tick's players have not been placed on this one.
    std::size_t missing_ = 0;
    TickRing<ViewLayout::Cell> rows_;
    std::vector<Sighting> sightings_;
    std::vector<Slot> placed_;
    std::vector<Grid::Point> points_;
    Grid grid_;
};

} // namespace surefoot::detail
