#include "files/csv_reader.hpp"

#include "files/words.hpp"

#include <algorithm>

namespace surefoot::detail {

bool CsvReader::next_row() {
    cells_.clear();
    while (cells_.empty() && !rest_.empty()) {
        line_ = next_line_++;
        if (trimmed(rest_.substr(0, rest_.find('\n'))).starts_with('#')) {
            take_until(rest_, '\n');
        } else {
            read_row();
        }
    }
    return !cells_.empty();
}

std::string CsvReader::fault(std::size_t header_cells) const {
    if (quote_left_open_) {
        return "a quote is never closed";
    }
    if (cells_.size() > header_cells) {
        return "the row has " + std::to_string(cells_.size()) + " cells, but the header has " +
               std::to_string(header_cells);
    }
    return "";
}

void CsvReader::read_row() {
    for (bool more = true; more;) {
        cells_.push_back(read_cell());
        more = rest_.starts_with(separator_);
        rest_.remove_prefix(rest_.empty() ? 0 : 1);
    }
    while (!cells_.empty() && cells_.back().empty()) {
        cells_.pop_back();
    }
}

std::string CsvReader::read_cell() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    std::string cell = rest_.starts_with('"') ? read_quoted() : "";
    const std::string_view plain =
        rest_.substr(0, rest_.find_first_of(std::string{separator_, '\n'}));
    rest_.remove_prefix(plain.size());
    return std::string(trimmed(cell.append(plain)));
}

std::string CsvReader::read_quoted() {
    std::string cell;
    rest_.remove_prefix(1);
    for (;;) {
        quote_left_open_ = rest_.find('"') == std::string_view::npos;
        cell += take_until(rest_, '"');
        if (!rest_.starts_with('"')) {
            break;
        }
        cell += '"';
        rest_.remove_prefix(1);
    }
    next_line_ += static_cast<int>(std::count(cell.begin(), cell.end(), '\n'));
    return cell;
}

std::optional<CsvReader> find_header(std::string_view text, int needed,
                                     const std::function<bool(std::string_view)>& is_known) {
    constexpr int max_title_rows = 100;
    for (const char separator : {',', ';', '\t', '|', ' '}) {
        CsvReader reader(text, separator);
        for (int row = 0; row <= max_title_rows && reader.next_row(); ++row) {
            if (std::count_if(reader.cells().begin(), reader.cells().end(), is_known) >= needed) {
                return reader;
            }
        }
    }
    return std::nullopt;
}

std::string plain_heading(std::string_view heading) {
    std::string name = lower_case(heading);
    std::erase_if(name, [](char letter) {
        return std::string_view(" _-()[]").find(letter) != std::string_view::npos;
    });
    return std::string(trimmed(name));
}

std::optional<double> parse_cell_number(std::string_view cell) {
    constexpr std::string_view typeset_minus = "\xe2\x88\x92";
    std::string text(cell);
    if (text.starts_with(typeset_minus)) {
        text.replace(0, typeset_minus.size(), 1, '-');
    }
    std::replace(text.begin(), text.end(), ',', '.');
    return parse_number(text);
}

bool may_be_thousands(std::string_view number) {
    return number.size() >= 5 && number.size() <= 7 && number.front() != '0' &&
           number.find_first_of(",.") == number.size() - 4;
}

std::string bad_cell_message(std::string_view column, std::string_view cell,
                             const std::string& wanted) {
    return std::string(column) + " is " + (cell.empty() ? "empty" : in_quotes(cell)) +
           ", but must be " + wanted;
}

} // namespace surefoot::detail
