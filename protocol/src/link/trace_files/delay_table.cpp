#include "files/csv_reader.hpp"
#include "files/words.hpp"
#include "link/trace_files/formats.hpp"

#include <surefoot/error.hpp>

#include <algorithm>
#include <utility>

namespace surefoot::detail {
namespace {

enum Column : std::size_t { ms, up_ms, down_ms, column_count };
constexpr std::array<std::string_view, column_count> column_names{"ms", "up_ms", "down_ms"};

Column column_named(std::string_view heading) {
    const std::string name = plain_heading(heading);
    return name == "ms" || name == "timems" ? ms
           : name == "upms"                 ? up_ms
           : name == "downms"               ? down_ms
                                            : column_count;
}

/// What tools write where there was no number.
bool means_lost(std::string_view cell) {
    const std::string word = lower_case(cell);
    const std::array words{"", "-", "nan", "na", "n/a", "#n/a", "null", "none", "lost"};
    return std::find(words.begin(), words.end(), word) != words.end();
}

class DelayTable {
public:
    DelayTable(CsvReader rows, const std::string& path)
        : path_(path), rows_(std::move(rows)), header_(rows_.cells()) {
        for (const Column column : {ms, up_ms, down_ms}) {
            const auto is_it = [column](const auto& cell) { return column_named(cell) == column; };
            if (std::count_if(header_.begin(), header_.end(), is_it) != 1) {
                throw error("the header must have the column " + in_quotes(column_names[column]) +
                            " once");
            }
            places_[column] = std::find_if(header_.begin(), header_.end(), is_it) - header_.begin();
        }
    }

    LinkTrace read() {
        std::vector<LinkTrace::Delay> up;
        std::vector<LinkTrace::Delay> down;
        double first_ms = 0;
        double last_ms = 0;
        bool had_decimals = false;
        while (rows_.next_row()) {
            if (rows_.cells() == header_) {
                continue;
            }
            if (const std::string fault = rows_.fault(header_.size()); !fault.empty()) {
                throw error(fault);
            }
            // Room for the milliseconds since 1970.
            const double now_ms = number(ms, 1e14);
            // After 990, 1.000 is a thousand to some people and one to others.
            if (!std::exchange(had_decimals, cell(ms).find('.') != std::string_view::npos) &&
                !up.empty() && may_be_thousands(cell(ms)) && cell(ms).ends_with('0')) {
                throw bad_cell(ms, "written without a thousands separator");
            }
            first_ms = up.empty() ? now_ms : first_ms;
            if (std::exchange(last_ms, now_ms) > now_ms) {
                throw bad_cell(ms, "no earlier than in the row before");
            }
            if (now_ms - first_ms > longest_trace_ms) {
                throw bad_cell(ms, "within 30 days of the first row");
            }
            up.push_back({from_milliseconds(now_ms - first_ms), delay(up_ms)});
            down.push_back({up.back().from, delay(down_ms)});
        }
        if (up.empty()) {
            throw BadInput(path_ + ": the link trace has no rows");
        }
        return {way_of(std::move(up)), way_of(std::move(down))};
    }

private:
    [[nodiscard]] std::string_view cell(Column column) const { return rows_.cell(places_[column]); }

    [[nodiscard]] double number(Column column, double max) const {
        std::string_view text = cell(column);
        if (text.ends_with("ms")) {
            text = trimmed(text.substr(0, text.size() - 2));
        }
        // Where commas separate the cells, one inside a number is hardly ever a decimal comma.
        if (may_be_thousands(text) && text.find(',') != std::string_view::npos &&
            (column == ms || rows_.separator() == ',')) {
            throw bad_cell(column, "written without a thousands separator");
        }
        const std::optional<double> value = parse_cell_number(text);
        if (!value || *value < 0 || *value > max) {
            throw bad_cell(column, column == ms ? "a number of milliseconds"
                                                : "empty for a loss, or a number from 0 to " +
                                                      number_text(max));
        }
        return *value;
    }

    [[nodiscard]] std::optional<Time> delay(Column column) const {
        return means_lost(cell(column))
                   ? std::nullopt
                   : std::optional(from_milliseconds(number(column, longest_delay_ms)));
    }

    [[nodiscard]] BadInput bad_cell(Column column, const std::string& wanted) const {
        return error(bad_cell_message(column_names[column], cell(column), wanted));
    }

    [[nodiscard]] BadInput error(const std::string& why) const {
        return BadInput{path_ + ':' + std::to_string(rows_.line()) + ": " + why};
    }

    const std::string& path_;
    CsvReader rows_;
    std::vector<std::string> header_;
    std::array<std::size_t, column_count> places_{};
};

} // namespace

std::optional<LinkTrace> read_delay_table(std::string_view text, const std::string& path) {
    std::optional<CsvReader> rows = find_header(
        text, 2, [](std::string_view heading) { return column_named(heading) != column_count; });
    return rows ? std::optional(DelayTable(std::move(*rows), path).read()) : std::nullopt;
}

} // namespace surefoot::detail
