#include "files/csv_reader.hpp"
#include "files/words.hpp"
#include "link/trace_files/formats.hpp"

#include <surefoot/error.hpp>

#include <cmath>

namespace surefoot::detail {

LinkTrace::Way read_mahimahi(std::string_view text, const std::string& path) {
    LinkTrace::Way way;
    for (CsvReader rows(text, ';'); rows.next_row();) {
        const auto error = [&](const std::string& why) {
            return BadInput(std::string(path)
                                .append(":")
                                .append(std::to_string(rows.line()))
                                .append(": ")
                                .append(why));
        };
        const std::string& cell = rows.cells().front();
        const std::optional<double> ms = parse_number(cell);
        if (rows.cells().size() > 1 || !ms || *ms < 0 || *ms > longest_trace_ms ||
            *ms != std::floor(*ms) || may_be_thousands(cell)) {
            throw error(in_quotes(cell) + " must be a whole number of milliseconds, alone on its "
                                          "line and up to 30 days");
        }
        if (from_milliseconds(*ms) < way.length) {
            throw error(in_quotes(cell) + " is earlier than the line before");
        }
        way.length = way.turns.emplace_back(from_milliseconds(*ms));
    }
    if (way.length == Time{}) {
        throw BadInput(path + ": a Mahimahi trace needs a line with a time above 0");
    }
    return way;
}

} // namespace surefoot::detail
