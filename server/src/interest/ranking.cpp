#include "interest/ranking.hpp"

#include <algorithm>
#include <utility>

namespace surefoot::detail {

// Unlike `std::nth_element` it has no branch on the data in its inner loop.
std::span<Rank> lowest(std::span<Rank> ranks, std::size_t count) {
    const auto kept = ranks.first(std::min(count, ranks.size()));
    std::size_t low = 0;
    std::size_t high = kept.empty() ? 0 : ranks.size();
    while (high - low > 1) {
        std::swap(ranks[(low + high) / 2], ranks[high - 1]);
        const Rank pivot = ranks[high - 1];
        std::size_t split = low;
        for (std::size_t i = low; i + 1 < high; ++i) {
            const Rank rank = std::exchange(ranks[i], ranks[split]);
            ranks[split] = rank;
            split += rank < pivot ? 1 : 0;
        }
        std::swap(ranks[split], ranks[high - 1]);
        if (split + 1 == kept.size()) {
            break;
        }
        (split < kept.size() ? low : high) = split < kept.size() ? split + 1 : split;
    }
    return kept;
}

} // namespace surefoot::detail
