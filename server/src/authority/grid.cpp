#include "authority/grid.hpp"

#include <algorithm>
#include <bit>

namespace surefoot::detail {

Grid::Grid(std::size_t max_points)
    : table_(std::bit_ceil(max_points * 4), vacant), cell_of_(max_points), members_(max_points) {
    cells_.reserve(max_points);
}

void Grid::build(std::span<const Point> points, std::int32_t cell_size) {
    shift_ =
        static_cast<int>(std::bit_width(static_cast<std::uint32_t>(std::max(cell_size, 1) - 1)));
    std::fill(table_.begin(), table_.end(), vacant);
    cells_.clear();
    for (std::size_t i = 0; i < points.size(); ++i) {
        const Point at{points[i].x >> shift_, points[i].z >> shift_};
        Index& found = table_[probe(at)];
        if (found == vacant) {
            found = static_cast<Index>(cells_.size());
            cells_.push_back({at});
        }
        cell_of_[i] = found;
        ++cells_[found].count;
    }
    Index end = 0;
    for (Cell& cell : cells_) {
        end = static_cast<Index>(end + cell.count);
        cell.first = end;
    }
    for (std::size_t i = points.size(); i-- > 0;) {
        members_[--cells_[cell_of_[i]].first] = static_cast<Index>(i);
    }
}

} // namespace surefoot::detail
