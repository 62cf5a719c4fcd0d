#pragma once

#include "authority/grid.hpp"
#include "game/tick_ring.hpp"
#include "wire/view_layout.hpp"

namespace surefoot::detail {

/// A player's place in the server's tables. It is given to another after they leave.
using Slot = std::uint16_t;

/// Every player as the others were shown them, for the last two seconds. Each is quantized once a
/// tick, and never changed when a late input mends the past: baselines and shots rely on that.
class Scene {
public:
    struct Sighting {
        Vec3 centimetres;
        PlayerId player = PlayerId::none;
    };

    Scene(const ViewLayout& layout, std::size_t slots, int tick_rate, Tick now);

    /// Starts a tick in which nobody has been placed yet.
    void begin(Tick tick);
    void place(Slot slot, PlayerId player, const void* state);
    /// Makes `near` ready.
    void end();

    [[nodiscard]] Tick tick() const { return tick_; }
    /// The oldest tick that it still has.
    [[nodiscard]] Tick oldest() const { return std::max(first_, tick_ - rows_.ticks() + 1); }
    [[nodiscard]] const ViewLayout::Cell* row(Tick tick, Slot slot) const {
        return rows_.at(tick) + slot * layout_.width();
    }
    [[nodiscard]] std::size_t row_width() const { return layout_.width(); }
    /// Who is in a slot on the newest tick, and where.
    [[nodiscard]] const Sighting& sighting(Slot slot) const { return sightings_[slot]; }

    /// Calls `visit(slot)` for everyone within `radius` centimetres of a slot, and for some others.
    template <class Visit> void near(Slot centre, float radius, Visit visit) const {
        const ViewLayout::Cell* at = row(tick_, centre);
        grid_.near({at[0], at[2]}, static_cast<std::int64_t>(radius), [&](const Grid::Cell& cell) {
            for (const Grid::Index member : grid_.members(cell)) {
                visit(placed_[member]);
            }
        });
    }

private:
    const ViewLayout& layout_;
    Tick first_;
    Tick tick_;
    TickRing<ViewLayout::Cell> rows_;
    std::vector<Sighting> sightings_;
    std::vector<Slot> placed_;
    std::vector<Grid::Point> points_;
    Grid grid_;
};

} // namespace surefoot::detail
