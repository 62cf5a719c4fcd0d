#include "csv_reader.hpp"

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

} // namespace surefoot::detail
