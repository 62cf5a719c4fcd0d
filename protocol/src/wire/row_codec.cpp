#include "wire/row_codec.hpp"

#include <cassert>

namespace surefoot::detail {
namespace {

/// Each blended field then has a model for each trend, by how badly the field before it missed.
enum RowModel : unsigned { held_changed, held_change, wide_miss, first_field_model };
constexpr unsigned surprises = 4;
constexpr unsigned models_per_field = surprises * Extrapolation::trends;

/// A miss's symbol is 0, or its length in bits and its sign. A longer one follows this symbol.
constexpr unsigned wide_symbol = Model::symbols - 1;
constexpr unsigned longest_narrow = wide_symbol / 2;
/// The lower bits of this many fields' misses travel together, which takes fewer calls.
constexpr std::size_t fields_at_once = 8;

/// Takes an encoder's place, and keeps what it is told. Its models are their indices.
class WordList {
public:
    static constexpr bool writing = true;
    struct Models {
        unsigned operator[](std::size_t index) const { return static_cast<unsigned>(index); }
    };

    explicit WordList(CodeWord* words) : next_(words) {}

    unsigned symbol(unsigned model, unsigned value, unsigned /*inertia*/) {
        *next_++ = {static_cast<std::uint16_t>(model), static_cast<std::uint8_t>(value), true};
        return value;
    }
    unsigned few_bits(unsigned value, unsigned count) {
        *next_++ = {static_cast<std::uint16_t>(value), static_cast<std::uint8_t>(count), false};
        return value;
    }
    [[nodiscard]] const CodeWord* end() const { return next_; }

private:
    CodeWord* next_;
};

/// A writer's row is const, and a reader's is filled in.
template <class Coder>
using RowOf = std::conditional_t<Coder::writing, const ViewLayout::Cell*, ViewLayout::Cell*>;

/// Differences wrap as the cells do.
std::int64_t as_cell(std::int64_t value) { return static_cast<ViewLayout::Cell>(value); }

/// What each symbol says of a miss.
struct alignas(8) MissKind {
    /// The least in size, with its sign.
    std::int16_t least;
    std::uint8_t low_bits;
    /// How badly it missed.
    std::uint8_t surprise;
    std::uint8_t low_mask;
};

constexpr std::array<MissKind, Model::symbols> miss_kinds = [] {
    std::array<MissKind, Model::symbols> kinds{};
    for (unsigned symbol = 1; symbol < wide_symbol; ++symbol) {
        const unsigned low_bits = (symbol - 1) / 2;
        kinds[symbol] = {static_cast<std::int16_t>((symbol % 2 != 0 ? 1 : -1) * (1 << low_bits)),
                         static_cast<std::uint8_t>(low_bits),
                         static_cast<std::uint8_t>(unsigned{low_bits > 0} + unsigned{low_bits > 1} +
                                                   unsigned{low_bits > 3}),
                         static_cast<std::uint8_t>((1U << low_bits) - 1)};
    }
    kinds[wide_symbol].surprise = surprises - 1;
    return kinds;
}();

constexpr std::int32_t negated_if(std::int32_t mask, std::int32_t value) {
    return cell_sum<-1>(value ^ mask, mask, 0);
}

/// The blended fields that travel together.
struct Group {
    using Values = std::array<std::int32_t, fields_at_once>;

    Values expected;
    Values leans_down;
    Values trend;
    /// Counted the way that the field leans.
    Values miss;
    Values size;
    Values symbol;
};

void put_lanes(Group::Values& values, std::size_t at, const FieldLanes& lanes) {
    std::memcpy(&values[at], lanes.data(), sizeof lanes);
}

void measure_misses(Group& group, std::size_t at, const Extrapolation::Forecast& forecast,
                    const FieldLanes& values, const FieldLanes& turns) {
    std::array<FieldLanes, 3> found; // all of it is written
    SUREFOOT_NO_UNROLL
    for (unsigned lane = 0; lane < field_lanes; ++lane) {
        const std::int32_t miss =
            negated_if(forecast.leans_down[lane],
                       cell_sum<-1>(values[lane], forecast.expected[lane], turns[lane]));
        // A float's exponent is the length in bits, which has no vector instruction of its own.
        const std::int32_t length =
            (std::bit_cast<std::int32_t>(static_cast<float>(miss)) >> 23 & 0xff) - 126;
        const std::int32_t is_wide = mask_if(length > std::int32_t{longest_narrow});
        found[0][lane] = miss;
        found[1][lane] = negated_if(miss >> 31, miss);
        found[2][lane] = ((2 * length + mask_if(miss > 0)) | is_wide) & mask_if(miss != 0) &
                         std::int32_t{wide_symbol};
    }
    put_lanes(group.miss, at, found[0]);
    put_lanes(group.size, at, found[1]);
    put_lanes(group.symbol, at, found[2]);
}

/// Codes the blended fields from `first` to `last`: each one's symbol, and then all their low bits.
template <class Coder, class Models>
void code_blended(Coder& coder, Models models, unsigned inertia, const ViewLayout& layout,
                  const Extrapolation& extrapolation, const BaselineRows& from, RowOf<Coder> row,
                  std::size_t first, std::size_t last) {
    const std::size_t count = last - first;
    Group group; // each value is written before it is read
    for (std::size_t at = 0; at < count; at += field_lanes) {
        const Extrapolation::Forecast forecast = extrapolation.forecast(layout, from, first + at);
        put_lanes(group.trend, at, forecast.trend);
        if constexpr (Coder::writing) {
            measure_misses(group, at, forecast, lanes_at(row + first + at),
                           lanes_at(layout.turns() + first + at));
        } else {
            put_lanes(group.expected, at, forecast.expected);
            put_lanes(group.leans_down, at, forecast.leans_down);
        }
    }
    std::uint64_t low = 0;
    unsigned low_count = 0;
    unsigned surprise = 0;
    for (std::size_t i = 0; i < count; ++i) {
        const std::size_t model = first_field_model + (first + i) * models_per_field +
                                  static_cast<unsigned>(group.trend[i]) * surprises + surprise;
        const unsigned symbol = coder.symbol(
            models[model], Coder::writing ? static_cast<unsigned>(group.symbol[i]) : 0, inertia);
        const MissKind kind = miss_kinds[symbol];
        if constexpr (Coder::writing) {
            low |= std::uint64_t{static_cast<unsigned>(group.size[i]) & kind.low_mask} << low_count;
        } else {
            group.symbol[i] = static_cast<std::int32_t>(symbol);
            group.miss[i] = kind.least;
        }
        if (symbol == wide_symbol) {
            group.miss[i] = static_cast<std::int32_t>(
                code_signed(coder, models[wide_miss], group.miss[i], inertia));
        }
        low_count += kind.low_bits;
        // Height says little about the other axis of the ground, so x speaks for both y and z.
        surprise = first + i == 1 ? surprise : kind.surprise;
    }
    // The first call is made even for no bits, so that most rows take the same path.
    const unsigned at_once = std::min(low_count, 16U);
    const std::uint64_t lowest = coder.few_bits(static_cast<unsigned>(low), at_once);
    low = lowest | code_bits(coder, low >> 16U, low_count - at_once) << 16U;
    if constexpr (!Coder::writing) {
        for (std::size_t i = 0; i < count; ++i) {
            const MissKind kind = miss_kinds[static_cast<std::size_t>(group.symbol[i])];
            const auto rest = static_cast<std::int32_t>(low & kind.low_mask);
            const std::int32_t miss = group.miss[i] + negated_if(group.miss[i] >> 31, rest);
            row[first + i] = cell_sum<1>(group.expected[i], negated_if(group.leans_down[i], miss),
                                         layout.turn(first + i));
            low >>= kind.low_bits;
        }
    }
}

template <class Coder, class Models>
void code_row(Coder& coder, Models models, unsigned inertia, const ViewLayout& layout,
              const Extrapolation& extrapolation, const BaselineRows& from, RowOf<Coder> row) {
    const std::size_t held = layout.blended();
    for (std::size_t first = 0; first < held; first += fields_at_once) {
        code_blended(coder, models, inertia, layout, extrapolation, from, row, first,
                     std::min(first + fields_at_once, held));
    }
    unsigned changed = 0;
    for (std::size_t i = held; i < layout.width(); ++i) {
        if constexpr (Coder::writing) {
            changed |= unsigned{row[i] != from[0][i]};
        } else {
            row[i] = from[0][i];
        }
    }
    if (coder.symbol(models[held_changed], changed, inertia) == 0) {
        return;
    }
    for (std::size_t i = held; i < layout.fields(); ++i) {
        [[maybe_unused]] const std::int64_t change = code_signed(
            coder, models[held_change], as_cell(std::int64_t{row[i]} - from[0][i]), inertia);
        if constexpr (!Coder::writing) {
            row[i] = static_cast<ViewLayout::Cell>(from[0][i] + as_cell(change));
        }
    }
}

} // namespace

std::size_t row_model_count(const ViewLayout& layout) {
    assert(layout.width() >= layout.blended() + field_lanes - 1);
    return first_field_model + layout.blended() * models_per_field;
}

SUREFOOT_FLATTEN std::size_t describe_row(const ViewLayout& layout,
                                          const Extrapolation& extrapolation,
                                          const BaselineRows& from, const ViewLayout::Cell* row,
                                          CodeWord* words) {
    WordList list(words);
    code_row(list, WordList::Models{}, 0, layout, extrapolation, from, row);
    return static_cast<std::size_t>(list.end() - words);
}

SUREFOOT_FLATTEN void write_row(Encoder& encoder, Model* models, unsigned inertia,
                                const ViewLayout& layout, const Extrapolation& extrapolation,
                                const BaselineRows& from, const ViewLayout::Cell* row) {
    Encoder local = encoder; // a copy stays in registers
    code_row(local, models, inertia, layout, extrapolation, from, row);
    encoder = local;
}

SUREFOOT_FLATTEN void read_row(Decoder& decoder, Model* models, unsigned inertia,
                               const ViewLayout& layout, const Extrapolation& extrapolation,
                               const BaselineRows& from, ViewLayout::Cell* row) {
    Decoder local = decoder; // a copy stays in registers
    code_row(local, models, inertia, layout, extrapolation, from, row);
    decoder = local;
}

} // namespace surefoot::detail
