#include "csv_reader.hpp"
#include "files/text_file.hpp"
#include "files/words.hpp"

#include <surefoot/error.hpp>
#include <surefoot/input_script.hpp>

#include <algorithm>

namespace surefoot {
namespace {

using namespace detail;

constexpr std::size_t max_script_bytes = 64 * mebibyte;
constexpr double max_script_ticks = 10'000'000;
constexpr int max_title_rows = 100;

enum Column : std::size_t { ticks, move_x, move_y, yaw, buttons, pitch, column_count };
constexpr std::array<std::string_view, column_count> column_names{"ticks", "move_x",  "move_y",
                                                                  "yaw",   "buttons", "pitch"};
constexpr std::array<std::pair<std::string_view, Buttons>, 5> button_names{
    {{"jump", button::jump},
     {"dash", button::dash},
     {"slam", button::slam},
     {"crouch", button::crouch},
     {"fire", button::fire}}};

/// "Move X", "move-x" and "moveX" all name one column, and so do "yaw" and "Yaw (deg)".
std::string plain_name(std::string_view heading) {
    std::string name = lower_case(heading);
    for (const std::string_view unit : {"(deg)", "(degrees)", "(\xc2\xb0)"}) {
        name.resize(name.size() - (name.ends_with(unit) ? unit.size() : 0));
    }
    std::erase_if(name,
                  [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
    return std::string(trimmed(name));
}

Column column_named(std::string_view heading) {
    const std::string name = plain_name(heading);
    return static_cast<Column>(std::find_if(column_names.begin(), column_names.end(),
                                            [&](auto known) { return plain_name(known) == name; }) -
                               column_names.begin());
}

/// A reader that stands on the header: the first row that names two of the columns.
CsvReader find_header(std::string_view text, const std::string& path) {
    for (const char separator : {',', ';', '\t', '|', ' '}) {
        CsvReader reader(text, separator);
        for (int row = 0; row <= max_title_rows && reader.next_row(); ++row) {
            if (std::count_if(reader.cells().begin(), reader.cells().end(), [](const auto& cell) {
                    return column_named(cell) != column_count;
                }) >= 2) {
                return reader;
            }
        }
    }
    throw BadInput(path + ": there is no header row: ticks,move_x,move_y,yaw,buttons");
}

/// 1,000 and 1.000 are a thousand to some people and one to others.
bool may_be_thousands(std::string_view number) {
    return number.size() >= 5 && number.size() <= 7 && number.front() != '0' &&
           number.find_first_of(",.") == number.size() - 4;
}

class ScriptReader {
public:
    ScriptReader(std::string_view text, std::string path)
        : path_(std::move(path)), rows_(find_header(text, path_)), header_(rows_.cells()) {
        for (std::size_t i = 0; i < header_.size(); ++i) {
            place_column(header_[i], i);
        }
        for (const Column column : {ticks, move_x, move_y, yaw, buttons}) {
            if (!places_[column]) {
                throw error("the header has no column " + in_quotes(column_names[column]));
            }
        }
    }

    std::vector<CharacterInput> read() {
        std::vector<CharacterInput> inputs;
        while (rows_.next_row()) {
            if (rows_.cells() == header_) { // two scripts, joined end to end
                continue;
            }
            check_shape();
            const std::size_t count = tick_count();
            if (static_cast<double>(inputs.size() + count) > max_script_ticks) {
                throw error("the script is longer than the limit of " +
                            number_text(max_script_ticks) + " ticks");
            }
            inputs.insert(inputs.end(), count, input());
        }
        if (inputs.empty()) {
            throw BadInput(path_ + ": the script has no ticks");
        }
        return inputs;
    }

private:
    void place_column(const std::string& heading, std::size_t place) {
        const Column column = column_named(heading);
        if (column == column_count) {
            // Any other column is a note, but a misspelt optional one must not be lost as such.
            const std::string name = plain_name(heading);
            if (name.starts_with("pitch") || edit_distance(name, "pitch") <= 1) {
                throw error("unknown column " + in_quotes(heading) + "; did you mean 'pitch'?");
            }
        } else if (places_[column]) {
            throw error("the header has the column " + in_quotes(heading) + " twice");
        } else {
            places_[column] = place;
        }
    }

    void check_shape() const {
        if (rows_.quote_left_open()) {
            throw error("a quote is never closed");
        }
        if (rows_.cells().size() > header_.size()) {
            throw error("the row has " + std::to_string(rows_.cells().size()) +
                        " cells, but the header has " + std::to_string(header_.size()));
        }
    }

    [[nodiscard]] std::string_view cell(Column column) const {
        const std::size_t place = places_[column].value_or(rows_.cells().size());
        return place < rows_.cells().size() ? std::string_view(rows_.cells()[place]) : "";
    }

    [[nodiscard]] double number(Column column, double min, double max) const {
        std::string text(cell(column));
        constexpr std::string_view typeset_minus = "\xe2\x88\x92";
        if (text.starts_with(typeset_minus)) {
            text.replace(0, typeset_minus.size(), 1, '-');
        }
        std::replace(text.begin(), text.end(), ',', '.');
        const std::optional<double> value = parse_number(text);
        if (!value || *value < min || *value > max) {
            throw bad_cell(column, "a number from " + number_text(min) + " to " + number_text(max));
        }
        return *value;
    }

    [[nodiscard]] std::size_t tick_count() const {
        const double count = number(ticks, 0, max_script_ticks);
        if (may_be_thousands(cell(ticks)) || count != std::floor(count)) {
            throw bad_cell(ticks, "a whole number, with no decimals or thousands separator");
        }
        return static_cast<std::size_t>(count);
    }

    [[nodiscard]] Buttons held_buttons() const {
        Buttons held = 0;
        for (std::string_view rest = cell(buttons); !rest.empty();) {
            const std::string name = lower_case(trimmed(take_until(rest, '+')));
            const auto* known = std::find_if(button_names.begin(), button_names.end(),
                                             [&](const auto& pair) { return pair.first == name; });
            if (known == button_names.end()) {
                throw bad_cell(buttons, "empty, or jump, dash, slam, crouch or fire joined by +");
            }
            held |= known->second;
        }
        return held;
    }

    [[nodiscard]] CharacterInput input() const {
        constexpr double longest_move = 100;
        constexpr double widest_turn = 1e9;
        const double x = number(move_x, -longest_move, longest_move);
        const double y = number(move_y, -longest_move, longest_move);
        const double excess = std::max({1.0, std::abs(x), std::abs(y)});
        const double heading = std::fmod(number(yaw, -widest_turn, widest_turn), 360);
        CharacterInput made;
        made.set_move(static_cast<float>(x / excess), static_cast<float>(y / excess));
        made.set_view(static_cast<float>(heading),
                      cell(pitch).empty() ? 0 : static_cast<float>(number(pitch, -90, 90)));
        made.buttons = held_buttons();
        return made;
    }

    [[nodiscard]] BadInput bad_cell(Column column, const std::string& wanted) const {
        return error(std::string(column_names[column]) + " is " +
                     (cell(column).empty() ? "empty" : in_quotes(cell(column))) + ", but must be " +
                     wanted);
    }

    [[nodiscard]] BadInput error(const std::string& why) const {
        return BadInput{path_ + ':' + std::to_string(rows_.line()) + ": " + why};
    }

    std::string path_;
    CsvReader rows_;
    std::vector<std::string> header_;
    std::array<std::optional<std::size_t>, column_count> places_;
};

} // namespace

std::vector<CharacterInput> load_input_script(const std::string& path) {
    const std::string text = read_text_file(path, max_script_bytes);
    return ScriptReader(text, path).read();
}

} // namespace surefoot
