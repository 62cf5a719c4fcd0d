#pragma once

// Reading and quoting what users type. Nothing here depends on the locale.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace surefoot::detail {

/// With ASCII letters in lower case.
std::string lower_case(std::string_view text);

/// Without the blanks at both ends, no-break spaces included.
std::string_view trimmed(std::string_view text);

/// Removes and returns what comes before the first `separator`, or all of `text` if it has none.
std::string_view take_until(std::string_view& text, char separator);

/// The finite decimal number that is the whole of `text`.
std::optional<double> parse_number(std::string_view text);

/// A number as a message shows it.
std::string number_text(double number);

/// A user's text as a message shows it: in quotes, short, and free of control characters.
std::string in_quotes(std::string_view text);

/// "a, b or c".
std::string one_of(const std::vector<std::string>& words);

/// The fewest insertions, removals, changes and swaps that turn one word into the other.
std::size_t edit_distance(std::string_view a, std::string_view b);

/// "unknown key 'walk.sped'; did you mean 'walk.speed'?"
std::string unknown_key_message(std::string_view key, const std::vector<std::string>& known);

} // namespace surefoot::detail
