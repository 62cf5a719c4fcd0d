#pragma once

// A player's row, as its difference from where their earlier rows point.

#include "wire/extrapolation.hpp"
#include "wire/range_coder.hpp"

namespace surefoot::detail {

/// How many models the rows of this layout are coded with.
std::size_t row_model_count(const ViewLayout& layout);

/// A symbol or a few bits, ready for the encoder. A row's are the same for every client that has
/// the same baselines, so a server works them out once.
struct CodeWord {
    /// The index of a symbol's model, or the bits.
    std::uint16_t subject;
    /// The symbol, or the number of bits.
    std::uint8_t value;
    bool is_symbol;
};

constexpr std::size_t max_code_words(const std::size_t fields) { return 8 * fields + 2; }

/// Fills `words` from its start, and returns how many it took.
std::size_t describe_row(const ViewLayout& layout, const Extrapolation& extrapolation,
                         const BaselineRows& from, const ViewLayout::Cell* row, CodeWord* words);

inline void write_row(Encoder& encoder, Model* models, unsigned inertia,
                      std::span<const CodeWord> words) {
    for (const CodeWord word : words) {
        if (word.is_symbol) {
            encoder.symbol(models[word.subject], word.value, inertia);
        } else {
            encoder.few_bits(word.subject, word.value);
        }
    }
}

/// The same for a row that no other client needs.
void write_row(Encoder& encoder, Model* models, unsigned inertia, const ViewLayout& layout,
               const Extrapolation& extrapolation, const BaselineRows& from,
               const ViewLayout::Cell* row);

/// Fills in all of `row`.
void read_row(Decoder& decoder, Model* models, unsigned inertia, const ViewLayout& layout,
              const Extrapolation& extrapolation, const BaselineRows& from, ViewLayout::Cell* row);

} // namespace surefoot::detail
