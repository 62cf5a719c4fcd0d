#pragma once

#include <surefoot/character.hpp>

#include <iosfwd>

namespace surefoot::lab_program {

void print_trace_header(std::ostream& out);

/// One CSV row for the state after `tick`.
void print_trace_row(std::ostream& out, Tick tick, const CharacterState& state, std::uint64_t hash);

/// A hash as 16 hexadecimal digits.
std::string hash_text(std::uint64_t hash);

} // namespace surefoot::lab_program
