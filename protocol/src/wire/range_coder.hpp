#pragma once

// A range coder with adaptive 16-symbol models. The encoder and the decoder have the same calls:
// each takes the value to write and returns the value coded, so one function describes a format
// in both directions.

#include <surefoot/detail/compiler.hpp>
#include <surefoot/transport.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <optional>

namespace surefoot::detail {

/// The odds of 16 symbols, as the probability below each, out of 2^15.
class alignas(32) Model {
public:
    static constexpr unsigned symbols = 16;
    static constexpr unsigned precision = 15;

    [[nodiscard]] unsigned below(unsigned symbol) const {
        return static_cast<unsigned>(below_[symbol]);
    }
    /// The last symbol's share ends where the first one's starts, a whole turn later.
    [[nodiscard]] unsigned share(unsigned symbol) const {
        return (below((symbol + 1) % symbols) - below(symbol)) % (1U << precision);
    }

    [[nodiscard]] unsigned symbol_at(unsigned point) const {
        std::int16_t count = 0;
        SUREFOOT_NO_UNROLL // left whole, the loop becomes a few vector instructions
        for (const std::int16_t start : below_) {
            count = static_cast<std::int16_t>(count + (start <= static_cast<std::int16_t>(point)));
        }
        return static_cast<unsigned>(count - 1);
    }

    /// Moves 1/2^inertia of the way toward certainty of `symbol`. No symbol's share reaches zero.
    void learn(unsigned symbol, unsigned inertia) {
#ifdef SUREFOOT_VECTOR_OF
        // Vectors by hand, because compilers widen 16-bit shifts to 32 bits.
        using Half = std::int16_t SUREFOOT_VECTOR_OF(sizeof(Table) / 2);
        for (std::size_t half = 0; half < symbols; half += symbols / 2) {
            Half now;
            Half certain;
            std::memcpy(&now, &below_[half], sizeof now);
            std::memcpy(&certain, &certain_of[symbol][half], sizeof certain);
            now += (certain - now) >> static_cast<int>(inertia);
            std::memcpy(&below_[half], &now, sizeof now);
        }
#else
        for (std::size_t i = 0; i < symbols; ++i) {
            const int way = certain_of[symbol][i] - below_[i];
            below_[i] = static_cast<std::int16_t>(below_[i] + (way >> inertia));
        }
#endif
    }

private:
    using Table = std::array<std::int16_t, symbols>;

    static constexpr std::array<Table, symbols> certain_of = [] {
        std::array<Table, symbols> tables{};
        for (unsigned symbol = 0; symbol < symbols; ++symbol) {
            for (unsigned i = 0; i < symbols; ++i) {
                tables[symbol][i] =
                    static_cast<std::int16_t>(i <= symbol ? i : (1U << precision) - (symbols - i));
            }
        }
        return tables;
    }();

    // Before it has learnt anything, small symbols are the likely ones.
    Table below_{0,     9000,  14000, 17500, 20200, 22400, 24300, 26000,
                 27500, 28800, 29900, 30800, 31500, 32000, 32350, 32600};
};

/// Both coders move 32 bits at a time, whenever the range has become smaller than this.
inline constexpr std::uint64_t smallest_range = std::uint64_t{1} << 32U;

class Encoder {
public:
    static constexpr bool writing = true;

    explicit Encoder(std::span<std::byte> out) : out_(out) {}

    /// Whether `symbol` changes its model from now on, as it does at first.
    void set_learning(bool learns) { learns_ = learns; }

    unsigned symbol(Model& model, unsigned value, unsigned inertia) {
        narrow(range_ >> Model::precision, model.below(value), model.share(value));
        if (learns_) {
            model.learn(value, inertia);
        }
        return value;
    }

    /// The low `count` bits, up to 16.
    unsigned few_bits(unsigned value, unsigned count) {
        value &= (1U << count) - 1;
        narrow(range_ >> count, value, 1);
        return value;
    }

    /// The packet's size if it ended here, give or take two bytes.
    [[nodiscard]] std::size_t size() const { return size_ + 2; }

    /// The packet, or nothing if it did not fit. It ends on the shortest number in the range.
    std::optional<Bytes> finish() {
        for (unsigned bytes = 1;; ++bytes) {
            const std::uint64_t dropped = ~std::uint64_t{0} >> (8 * bytes);
            const std::uint64_t gap = ((low_ + dropped) & ~dropped) - low_;
            if (gap < range_) {
                raise(gap);
                emit(bytes);
                break;
            }
        }
        return size_ <= out_.size() ? std::optional<Bytes>(out_.first(size_)) : std::nullopt;
    }

private:
    void narrow(std::uint64_t unit, unsigned start, unsigned width) {
        raise(unit * start);
        range_ = unit * width;
        if (range_ < smallest_range) {
            emit(4);
            low_ <<= 32U;
            range_ <<= 32U;
        }
    }

    void raise(std::uint64_t amount) {
        low_ += amount;
        carry_ |= static_cast<unsigned>(low_ < amount);
    }

    void emit(unsigned bytes) {
        if (size_ + bytes <= out_.size()) {
            // It adds a carry of 0 too, since a CPU cannot foresee whether there is one.
            for (std::size_t i = size_; i-- > 0;) {
                const unsigned sum = static_cast<unsigned>(out_[i]) + carry_;
                out_[i] = static_cast<std::byte>(sum);
                carry_ = sum >> 8U;
                if (carry_ == 0) {
                    break;
                }
            }
            for (unsigned i = 0; i < bytes; ++i) {
                out_[size_ + i] = static_cast<std::byte>(low_ >> (56 - 8 * i));
            }
        }
        size_ += bytes;
    }

    std::span<std::byte> out_;
    std::size_t size_ = 0;
    std::uint64_t low_ = 0;
    std::uint64_t range_ = ~std::uint64_t{0};
    unsigned carry_ = 0;
    bool learns_ = true;
};

/// Any bytes decode to something, so check the values and then `complete`.
class Decoder {
public:
    static constexpr bool writing = false;

    explicit Decoder(Bytes in) : in_(in) {
        refill();
        refill();
    }

    void set_learning(bool learns) { learns_ = learns; }

    unsigned symbol(Model& model, unsigned /*value*/, unsigned inertia) {
        const std::uint64_t unit = range_ >> Model::precision;
        const unsigned value = model.symbol_at(point(unit, Model::precision));
        narrow(unit, model.below(value), model.share(value));
        if (learns_) {
            model.learn(value, inertia);
        }
        return value;
    }

    unsigned few_bits(unsigned /*value*/, unsigned count) {
        const std::uint64_t unit = range_ >> count;
        // A flag, which is the most common, needs no division.
        const unsigned value = count == 1 ? unsigned{code_ >= unit} : point(unit, count);
        narrow(unit, value, 1);
        return value;
    }

    /// Whether it has read more than an encoder can have left out at the end.
    [[nodiscard]] bool has_overrun() const { return position_ > in_.size() + 7; }
    /// Whether the packet ended where an encoder would have ended it.
    [[nodiscard]] bool complete() const { return position_ >= in_.size() + 3 && !has_overrun(); }

private:
    [[nodiscard]] unsigned point(std::uint64_t unit, unsigned bits) const {
        return static_cast<unsigned>(std::min<std::uint64_t>(code_ / unit, (1U << bits) - 1));
    }

    void narrow(std::uint64_t unit, unsigned start, unsigned width) {
        code_ -= unit * start;
        range_ = unit * width;
        if (range_ < smallest_range) {
            refill();
            range_ <<= 32U;
        }
    }

    void refill() {
        for (int i = 0; i < 4; ++i, ++position_) {
            code_ = code_ << 8U |
                    (position_ < in_.size() ? static_cast<std::uint64_t>(in_[position_]) : 0);
        }
    }

    Bytes in_;
    std::size_t position_ = 0;
    std::uint64_t code_ = 0;
    std::uint64_t range_ = ~std::uint64_t{0};
    bool learns_ = true;
};

/// The low `count` bits, up to 64, all equally likely.
template <class Coder> std::uint64_t code_bits(Coder& coder, std::uint64_t value, unsigned count) {
    std::uint64_t result = 0;
    for (unsigned done = 0; done < count; done += 16) {
        const auto part = static_cast<unsigned>(value >> done);
        result |= std::uint64_t{coder.few_bits(part, std::min(16U, count - done))} << done;
    }
    return result;
}

template <class Coder> bool code_flag(Coder& coder, bool value) {
    return coder.few_bits(value ? 1 : 0, 1) != 0;
}

/// As `std::bit_width`, but with no branch on whether it is zero, which a CPU cannot foresee.
constexpr unsigned bit_length(std::uint64_t value) {
    return static_cast<unsigned>(std::bit_width(value | 1U)) - (value == 0 ? 1U : 0U);
}

/// Any number: the model learns its length, and its sign and lower bits go as they are.
template <class Coder>
std::int64_t code_signed(Coder& coder, auto&& model, std::int64_t value, unsigned inertia) {
    constexpr unsigned escape = Model::symbols - 1;
    const auto bits = static_cast<std::uint64_t>(value);
    const std::uint64_t magnitude = value < 0 ? 0 - bits : bits;
    const unsigned true_length = bit_length(magnitude);
    const std::uint64_t sign_and_rest = magnitude << 1U | (value < 0 ? 1U : 0U);

    unsigned length = coder.symbol(model, std::min(true_length, escape), inertia);
    std::uint64_t coded = 0;
    if (length < escape) {
        coded = coder.few_bits(static_cast<unsigned>(sign_and_rest), length);
    } else {
        length = coder.few_bits(true_length - 1, 6) + 1;
        coded = code_bits(coder, sign_and_rest, length);
    }
    if constexpr (Coder::writing) {
        return value;
    }
    const std::uint64_t top = static_cast<std::uint64_t>(length != 0) << ((length - 1) % 64);
    const std::uint64_t size = top | coded >> 1U;
    const std::uint64_t negative = coded & 1U;
    return static_cast<std::int64_t>((size ^ (0 - negative)) + negative);
}

/// A number from 0 to 65,550 that is nearly always below 15, so that the model learns all of it.
template <class Coder>
unsigned code_small(Coder& coder, Model& model, unsigned value, unsigned inertia) {
    constexpr unsigned escape = Model::symbols - 1;
    const unsigned symbol = coder.symbol(model, std::min(value, escape), inertia);
    if (symbol < escape) {
        return symbol;
    }
    const bool wide = code_flag(coder, value - escape >= 64);
    return escape + coder.few_bits(value - escape, wide ? 16 : 6);
}

/// The number nearest to `near` whose low 16 bits are these.
constexpr std::int64_t unwrap16(std::uint16_t low, std::int64_t near) {
    return near + static_cast<std::int16_t>(low - static_cast<std::uint16_t>(near));
}

} // namespace surefoot::detail
