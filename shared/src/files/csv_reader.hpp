#pragma once

#include <functional>
#include <optional>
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
    /// Empty past the end of the row.
    [[nodiscard]] std::string_view cell(std::size_t place) const {
        return place < cells_.size() ? std::string_view(cells_[place]) : "";
    }
    [[nodiscard]] char separator() const { return separator_; }
    /// Why the row does not fit under a header with so many cells, or nothing if it does.
    [[nodiscard]] std::string fault(std::size_t header_cells) const;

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

/// A reader that stands on the header: the first row with `needed` cells that are known headings,
/// under any title rows and with whichever separator gives that.
std::optional<CsvReader> find_header(std::string_view text, int needed,
                                     const std::function<bool(std::string_view)>& is_known);

/// In lower case and without blanks, dashes or brackets, so that "Move X", "move-x" and "moveX" are
/// one heading.
std::string plain_heading(std::string_view heading);

/// A number that may have a decimal comma or a typeset minus.
std::optional<double> parse_cell_number(std::string_view cell);

/// 1,000 and 1.000 are a thousand to some people and one to others.
bool may_be_thousands(std::string_view number);

/// "yaw is 'abc', but must be a number".
std::string bad_cell_message(std::string_view column, std::string_view cell,
                             const std::string& wanted);

} // namespace surefoot::detail
