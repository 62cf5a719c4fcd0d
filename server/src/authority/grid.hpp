#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace surefoot::detail {

/// Points on the ground plane, sorted into square cells. It is rebuilt whole, without allocating.
class Grid {
public:
    using Index = std::uint16_t;
    struct Point {
        std::int32_t x;
        std::int32_t z;
    };
    struct Cell {
        Point at{};
        Index first = 0;
        Index count = 0;
    };

    explicit Grid(std::size_t max_points);

    /// Cells are at least `cell_size` wide. A point's index is its place in `points`.
    void build(std::span<const Point> points, std::int32_t cell_size);

    /// Calls `visit(cell)` for every cell that has points and may reach within `radius` of
    /// `centre`.
    template <class Visit> void near(Point centre, std::int64_t radius, Visit visit) const {
        const std::int64_t left = (centre.x - radius) >> shift_;
        const std::int64_t right = (centre.x + radius) >> shift_;
        const std::int64_t front = (centre.z - radius) >> shift_;
        const std::int64_t back = (centre.z + radius) >> shift_;
        if ((right - left + 1) * (back - front + 1) > std::ssize(cells_)) {
            for (const Cell& cell : cells_) {
                if (cell.at.x >= left && cell.at.x <= right && cell.at.z >= front &&
                    cell.at.z <= back) {
                    visit(cell);
                }
            }
            return;
        }
        for (std::int64_t z = front; z <= back; ++z) {
            for (std::int64_t x = left; x <= right; ++x) {
                const Index found =
                    table_[probe({static_cast<std::int32_t>(x), static_cast<std::int32_t>(z)})];
                if (found != vacant) {
                    visit(cells_[found]);
                }
            }
        }
    }

    [[nodiscard]] std::span<const Cell> cells() const { return cells_; }
    [[nodiscard]] std::span<const Index> members(const Cell& cell) const {
        return std::span(members_).subspan(cell.first, cell.count);
    }

private:
    static constexpr Index vacant = 0xffff;

    /// The table's place for a cell: where it is, or where it would go.
    [[nodiscard]] std::size_t probe(Point at) const {
        const std::uint32_t mixed = static_cast<std::uint32_t>(at.x) * 0x9e3779b1U +
                                    static_cast<std::uint32_t>(at.z) * 0x85ebca6bU;
        for (std::size_t place = mixed >> 16U;; ++place) {
            place &= table_.size() - 1;
            const Index found = table_[place];
            if (found == vacant || (cells_[found].at.x == at.x && cells_[found].at.z == at.z)) {
                return place;
            }
        }
    }

    int shift_ = 0;
    std::vector<Index> table_;
    std::vector<Cell> cells_;
    std::vector<Index> cell_of_;
    std::vector<Index> members_;
};

} // namespace surefoot::detail
