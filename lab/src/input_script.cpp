#include "files/csv_reader.hpp"
#include "files/text_file.hpp"
#include "files/words.hpp"
#include "script_buttons.hpp"

#include <surefoot/error.hpp>
#include <surefoot/input_script.hpp>

#include <algorithm>

namespace surefoot {
namespace {

using namespace detail;

constexpr std::size_t max_script_bytes = 64 * mebibyte;
constexpr double max_script_ticks = 10'000'000;

enum Column : std::size_t { ticks, move_x, move_y, yaw, buttons, pitch, column_count };
constexpr std::array<std::string_view, column_count> column_names{"ticks", "move_x",  "move_y",
                                                                  "yaw",   "buttons", "pitch"};

/// "yaw" and "Yaw (deg)" name one column.
std::string plain_name(std::string_view heading) {
    std::string name = plain_heading(heading);
    for (const std::string_view unit : {"deg", "degrees", "\xc2\xb0"}) {
        name.resize(name.size() - (name.ends_with(unit) ? unit.size() : 0));
    }
    return name;
}

Column column_named(std::string_view heading) {
    const std::string name = plain_name(heading);
    return static_cast<Column>(std::find_if(column_names.begin(), column_names.end(),
                                            [&](auto known) { return plain_name(known) == name; }) -
                               column_names.begin());
}

CsvReader header_of(std::string_view text, const std::string& path) {
    const auto is_column = [](std::string_view cell) { return column_named(cell) != column_count; };
    if (std::optional<CsvReader> reader = find_header(text, 2, is_column)) {
        return std::move(*reader);
    }
    throw BadInput(path + ": there is no header row: ticks,move_x,move_y,yaw,buttons");
}

class ScriptReader {
public:
    ScriptReader(std::string_view text, std::string path, const ButtonNames& button_names)
        : path_(std::move(path)), button_names_(button_names), rows_(header_of(text, path_)),
          header_(rows_.cells()) {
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
            if (const std::string fault = rows_.fault(header_.size()); !fault.empty()) {
                throw error(fault);
            }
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

    [[nodiscard]] std::string_view cell(Column column) const {
        return rows_.cell(places_[column].value_or(SIZE_MAX));
    }

    [[nodiscard]] double number(Column column, double min, double max) const {
        const std::optional<double> value = parse_cell_number(cell(column));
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
            const auto known = std::find_if(button_names_.begin(), button_names_.end(),
                                            [&](const auto& pair) { return pair.first == name; });
            if (known == button_names_.end()) {
                throw bad_cell(buttons, button_choices());
            }
            held |= known->second;
        }
        return held;
    }

    [[nodiscard]] std::string button_choices() const {
        std::vector<std::string> names;
        for (const auto& named : button_names_) {
            names.push_back(named.first);
        }
        return names.empty() ? "empty, as the game names no buttons"
                             : "empty, or " + one_of(names) + " joined by +";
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
        return error(bad_cell_message(column_names[column], cell(column), wanted));
    }

    [[nodiscard]] BadInput error(const std::string& why) const {
        return BadInput{path_ + ':' + std::to_string(rows_.line()) + ": " + why};
    }

    std::string path_;
    const ButtonNames& button_names_;
    CsvReader rows_;
    std::vector<std::string> header_;
    std::array<std::optional<std::size_t>, column_count> places_;
};

} // namespace

std::vector<CharacterInput> load_input_script(const std::string& path) {
    return read_input_script(path, {{"jump", button::jump},
                                    {"dash", button::dash},
                                    {"slam", button::slam},
                                    {"crouch", button::crouch},
                                    {"fire", button::fire},
                                    {"sprint", button::sprint}});
}

std::vector<CharacterInput> detail::read_input_script(const std::string& path,
                                                      const ButtonNames& buttons) {
    const std::string text = read_text_file(path, max_script_bytes);
    return ScriptReader(text, path, buttons).read();
}

} // namespace surefoot
