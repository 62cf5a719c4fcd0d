#pragma once

#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

namespace surefoot::detail {

/// A map from 32-bit ids to small values, in one array. A server looks up a peer for each packet,
/// and `std::unordered_map` would wait for memory three times where this waits once.
template <class Id, class Value> class IdMap {
public:
    [[nodiscard]] std::size_t size() const { return size_; }

    [[nodiscard]] std::optional<Value> find(Id id) const {
        const Entry& entry = entries_[place_of(id)];
        return entry.is_taken ? std::optional(entry.value) : std::nullopt;
    }

    void set(Id id, Value value) {
        if (2 * size_ >= entries_.size()) {
            for (const Entry& entry : std::exchange(entries_, Entries(2 * entries_.size()))) {
                put_back(entry);
            }
        }
        Entry& entry = entries_[place_of(id)];
        size_ += entry.is_taken ? 0 : 1;
        entry = {id, true, value};
    }

    void erase(Id id) {
        std::size_t place = place_of(id);
        if (!std::exchange(entries_[place].is_taken, false)) {
            return;
        }
        --size_;
        // A search stops at a gap, so those behind this one must find their places again.
        for (place = wrapped(place + 1); entries_[place].is_taken; place = wrapped(place + 1)) {
            put_back(std::exchange(entries_[place], {}));
        }
    }

private:
    struct Entry {
        Id id{};
        bool is_taken = false;
        Value value{};
    };
    using Entries = std::vector<Entry>;

    [[nodiscard]] std::size_t wrapped(std::size_t place) const {
        return place & (entries_.size() - 1);
    }

    /// Where an id is, or where it would go.
    [[nodiscard]] std::size_t place_of(Id id) const {
        const std::uint32_t mixed = static_cast<std::uint32_t>(id) * 0x9e3779b1U;
        auto place = static_cast<std::size_t>(std::uint64_t{mixed} * entries_.size() >> 32U);
        while (entries_[place].is_taken && entries_[place].id != id) {
            place = wrapped(place + 1);
        }
        return place;
    }

    void put_back(const Entry& entry) {
        if (entry.is_taken) {
            entries_[place_of(entry.id)] = entry;
        }
    }

    Entries entries_ = Entries(16);
    std::size_t size_ = 0;
};

} // namespace surefoot::detail
