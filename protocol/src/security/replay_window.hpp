#pragma once

#include <bitset>
#include <cstdint>

namespace surefoot::detail {

/// Remembers which of the latest datagram numbers have been seen.
class ReplayWindow {
public:
    static constexpr std::uint64_t size = 1024;

    /// One more than the highest number seen.
    [[nodiscard]] std::uint64_t next() const { return next_; }

    /// Whether `number` is new and recent enough to tell. If so, it is now seen.
    bool admit(std::uint64_t number) {
        if (number >= next_ + size) {
            seen_.reset();
            next_ = number;
        }
        for (; next_ <= number; ++next_) {
            seen_[next_ % size] = false;
        }
        if (next_ - number > size || seen_[number % size]) {
            return false;
        }
        seen_[number % size] = true;
        return true;
    }

private:
    std::uint64_t next_ = 0;
    std::bitset<size> seen_;
};

} // namespace surefoot::detail
