#pragma once

#include "commands.hpp"
#include "report/figures.hpp"

namespace surefoot::lab_program {

/// Prints the figures that `source` measures on standard output, as JSON or as a table.
void print_report(const Report& report, detail::Source source, bool json);

/// Prints a line on standard error for each missed limit, and one for all the lost bots or for a
/// run that was too short to measure.
void print_failures(const ProgramInfo& program, const Report& report);

} // namespace surefoot::lab_program
