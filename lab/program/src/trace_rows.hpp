#pragma once

#include <surefoot/program.hpp>

#include <iosfwd>

namespace surefoot::lab_program {

/// A game's states as CSV: the columns that every game has, and then its own fields.
class TraceRows {
public:
    explicit TraceRows(const ProgramInfo& program);

    void print_header(std::ostream& out) const;
    /// One row for the state after `tick`.
    void print_row(std::ostream& out, Tick tick, const void* state) const;

private:
    struct Column {
        std::string name;
        /// Null if the game lacks it, and then it is 0.
        const FieldInfo* field = nullptr;
    };

    const GameInfo& game_;
    std::vector<Column> before_hash_;
    std::vector<Column> after_hash_;
};

/// A hash as 16 hexadecimal digits.
std::string hash_text(std::uint64_t hash);

} // namespace surefoot::lab_program
