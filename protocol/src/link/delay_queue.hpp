#pragma once

#include <surefoot/time.hpp>

#include <algorithm>
#include <functional>
#include <optional>
#include <vector>

namespace surefoot::detail {

/// Items in flight, which come out by arrival time and then in the order in which they went in.
/// Places are used again, so it allocates only when it holds more than ever before.
template <class Item> class DelayQueue {
public:
    void reserve(std::size_t count) {
        if (count > items_.capacity()) {
            count = std::max(count, 2 * items_.capacity());
            items_.reserve(count);
            heap_.reserve(count);
            free_.reserve(count);
        }
    }

    /// A place for an item, to be filled in at once. It may hold an old one.
    Item& push(Time arrival) {
        if (free_.empty()) {
            reserve(items_.size() + 1);
            free_.push_back(items_.size());
            items_.emplace_back();
        }
        const std::size_t place = free_.back();
        free_.pop_back();
        heap_.push_back({arrival, pushed_++, place});
        std::push_heap(heap_.begin(), heap_.end(), std::greater<>());
        return items_[place];
    }

    /// Takes the next item that has arrived, if any. It lasts until the next `push`.
    Item* pop(Time now) {
        if (heap_.empty() || heap_.front().arrival > now) {
            return nullptr;
        }
        std::pop_heap(heap_.begin(), heap_.end(), std::greater<>());
        free_.push_back(heap_.back().place);
        heap_.pop_back();
        return &items_[free_.back()];
    }

    [[nodiscard]] std::optional<Time> next_arrival() const {
        return heap_.empty() ? std::nullopt : std::optional(heap_.front().arrival);
    }
    [[nodiscard]] std::size_t size() const { return heap_.size(); }

private:
    struct Entry {
        Time arrival;
        std::uint64_t order;
        std::size_t place;

        bool operator>(const Entry& other) const {
            return arrival != other.arrival ? arrival > other.arrival : order > other.order;
        }
    };

    std::vector<Entry> heap_;
    std::vector<Item> items_;
    std::vector<std::size_t> free_;
    std::uint64_t pushed_ = 0;
};

} // namespace surefoot::detail
