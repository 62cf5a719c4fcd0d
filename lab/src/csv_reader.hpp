#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace surefoot::detail {

/// Splits text into rows of cells, with the quoting that spreadsheets write.
class CsvReader {
public:
    /// With a space as the separator, a run of blanks counts as one.
    CsvReader(std::string_view text, char separator) : rest_(text), separator_(separator) {}

    /// Moves to the next row that has a filled cell and is not a `#` comment, if there is one.
    bool next_row();
    /// Trimmed, and without the empty ones at the end.
    [[nodiscard]] const std::vector<std::string>& cells() const { return cells_; }
    /// Where the row starts, from 1.
    [[nodiscard]] int line() const { return line_; }
    /// Whether a quote that was never closed took the rest of the text.
    [[nodiscard]] bool quote_left_open() const { return quote_left_open_; }

private:
    void read_row();
    std::string read_cell();
    std::string read_quoted();

    std::string_view rest_;
    char separator_;
    std::vector<std::string> cells_;
    int line_ = 0;
    int next_line_ = 1;
    bool quote_left_open_ = false;
};

} // namespace surefoot::detail
