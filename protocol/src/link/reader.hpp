#pragma once

#include <surefoot/transport.hpp>

#include <algorithm>
#include <array>

namespace surefoot::detail {

/// Takes fields off the front of untrusted bytes. Past the end it gives zeros and remembers.
class Reader {
public:
    explicit Reader(Bytes bytes) : rest_(bytes) {}

    Bytes take(std::size_t count) {
        overran_ = overran_ || count > rest_.size();
        const Bytes taken = rest_.first(std::min(count, rest_.size()));
        rest_ = rest_.subspan(taken.size());
        return taken;
    }
    template <class Array> Array take_array() {
        Array array{};
        std::ranges::copy(take(array.size()), array.begin());
        return array;
    }
    /// A number of `width` bytes, least significant first.
    std::uint64_t take_number(std::size_t width) {
        std::uint64_t number = 0;
        unsigned shift = 0;
        for (const std::byte byte : take(width)) {
            number |= std::to_integer<std::uint64_t>(byte) << shift;
            shift += 8;
        }
        return number;
    }

    [[nodiscard]] Bytes rest() const { return rest_; }
    /// Whether every field so far was there.
    [[nodiscard]] bool is_whole() const { return !overran_; }
    [[nodiscard]] bool ended_exactly() const { return !overran_ && rest_.empty(); }

private:
    Bytes rest_;
    bool overran_ = false;
};

} // namespace surefoot::detail
