#pragma once

#include <cstdint>
#include <string_view>

namespace surefoot::detail {

/// SplitMix64's finalizer: every input bit reaches every output bit.
constexpr std::uint64_t scramble(std::uint64_t x) {
    x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
    x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
    return x ^ (x >> 31U);
}

/// A cheaper mix, for words that `scramble` will finish.
constexpr std::uint64_t stir(std::uint64_t x) {
    x *= 0x9e3779b97f4a7c15U;
    return x ^ (x >> 29U);
}

/// A hash of numbers that is the same on every CPU. It finds accidents, not forgeries.
class Hash {
public:
    constexpr Hash& add(std::uint64_t word) {
        state_ = stir(state_ ^ word);
        return *this;
    }
    constexpr Hash& add(std::string_view text) {
        for (const char letter : text) {
            add(static_cast<unsigned char>(letter));
        }
        return add(text.size());
    }
    [[nodiscard]] constexpr std::uint64_t value() const { return scramble(state_); }

private:
    std::uint64_t state_ = 0x5375726566'6f6f74U;
};

} // namespace surefoot::detail
