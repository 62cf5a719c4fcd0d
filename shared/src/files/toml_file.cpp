#include "files/toml_file.hpp"

#include "files/text_file.hpp"
#include "files/words.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <set>
#include <sstream>

namespace surefoot::detail {
namespace {

constexpr int max_key_parts = 16;

/// The length of the comment or string that `text` starts with.
std::size_t quoted_length(std::string_view text) {
    const bool multiline = text.starts_with(R"(""")") || text.starts_with("'''");
    const std::string_view opening = text.substr(0, multiline ? 3 : 1);
    const std::string_view closing = opening == "#" ? "\n" : opening;
    std::size_t at = opening.size();
    while (at < text.size() && !text.substr(at).starts_with(closing)) {
        at += text[at] == '\\' && text[0] == '"' ? 2 : 1;
    }
    while (multiline && at + 3 < text.size() && text[at + 3] == text[0]) {
        ++at; // such a string may end in quotes of its own
    }
    return std::min(at + closing.size(), text.size());
}

/// toml++ limits how deeply values nest, but recurses over a dotted key of any length.
bool has_overlong_key(std::string_view text) {
    int parts = 1;
    while (!text.empty() && parts <= max_key_parts) {
        const char letter = text.front();
        if (std::string_view("=,\n#").find(letter) != std::string_view::npos) {
            parts = 1;
        }
        parts += letter == '.' ? 1 : 0;
        const bool quoted = letter == '"' || letter == '\'' || letter == '#';
        text.remove_prefix(quoted ? quoted_length(text) : 1);
    }
    return parts > max_key_parts;
}

TomlScalar scalar_of(const toml::node& node) {
    switch (node.type()) {
    case toml::node_type::boolean: return node.as_boolean()->get();
    case toml::node_type::integer: return node.as_integer()->get();
    case toml::node_type::floating_point: return node.as_floating_point()->get();
    case toml::node_type::string: return node.as_string()->get();
    default: {
        std::ostringstream text;
        text << toml::toml_formatter(node);
        return text.str();
    }
    }
}

void flatten(const toml::node& node, const std::string& key, std::vector<TomlEntry>& entries) {
    const std::string prefix = key.empty() ? "" : key + '.';
    const auto line = static_cast<int>(node.source().begin.line);
    const toml::array* list = node.as_array();
    if (const toml::table* table = node.as_table()) {
        for (const auto& [name, child] : *table) {
            flatten(child, prefix + lower_case(name.str()), entries);
        }
    } else if (list == nullptr) {
        entries.push_back({key, {scalar_of(node)}, false, line});
    } else if (std::all_of(list->begin(), list->end(), std::mem_fn(&toml::node::is_value))) {
        entries.push_back({key, {}, true, line});
        std::transform(list->begin(), list->end(), std::back_inserter(entries.back().values),
                       scalar_of);
    } else {
        for (std::size_t i = 0; i < list->size(); ++i) {
            flatten((*list)[i], prefix + std::to_string(i), entries);
        }
    }
}

template <class T> const T* single(const TomlEntry& entry) {
    return entry.is_list ? nullptr : std::get_if<T>(&entry.values.front());
}

/// NaN if it is not a number.
double number_of(const TomlScalar& value) {
    if (const auto* whole = std::get_if<std::int64_t>(&value)) {
        return static_cast<double>(*whole);
    }
    return std::holds_alternative<double>(value) ? std::get<double>(value) : NAN;
}

/// Limits are often floats, and 0.1 must pass a lower limit of 0.1F.
bool within(double number, double min, double max) {
    constexpr double float_rounding = 6e-8;
    return number >= min - std::abs(min) * float_rounding &&
           number <= max + std::abs(max) * float_rounding;
}

std::string shown(const TomlEntry& entry) {
    if (entry.is_list) {
        return "a list of " + std::to_string(entry.values.size());
    }
    if (const auto* flag = single<bool>(entry)) {
        return *flag ? "true" : "false";
    }
    const auto* text = single<std::string>(entry);
    return text != nullptr ? "the text " + in_quotes(*text)
                           : number_text(number_of(entry.values.front()));
}

TomlEntry typed_value(std::string_view text) {
    if (const auto number = parse_number(text)) { // TOML itself refuses .5 and 5.
        return {"", {*number}};
    }
    try {
        const TomlFile parsed("value = " + std::string(text), "");
        if (parsed.entries().size() == 1 && parsed.entries().front().key == "value") {
            return {"", parsed.entries().front().values, parsed.entries().front().is_list};
        }
    } catch (const BadInput&) { // a bare word
    }
    return {"", {std::string(text)}};
}

} // namespace

TomlFile::TomlFile(const std::string& path) : TomlFile(read_text_file(path, mebibyte), path) {}

TomlFile::TomlFile(const std::string& text, std::string source) : source_(std::move(source)) {
    if (has_overlong_key(text)) {
        throw BadInput(source_ + ": a key has more than " + std::to_string(max_key_parts) +
                       " dotted parts");
    }
    try {
        flatten(toml::parse(text), "", entries_);
    } catch (const toml::parse_error& failure) {
        const auto line = static_cast<int>(failure.source().begin.line);
        std::string_view rest = text;
        std::string_view culprit;
        for (int i = 0; i < line; ++i) {
            culprit = take_until(rest, '\n');
        }
        throw BadInput(place(line) + in_quotes(trimmed(culprit)) +
                       " is not valid TOML: " + std::string(failure.description()));
    }
    std::stable_sort(entries_.begin(), entries_.end(),
                     [](const TomlEntry& a, const TomlEntry& b) { return a.line < b.line; });
    std::set<std::string_view> seen;
    for (const TomlEntry& entry : entries_) {
        if (!seen.insert(entry.key).second) {
            throw BadInput(place(entry.line) + in_quotes(entry.key) + " is given twice");
        }
    }
}

TomlFile TomlFile::from_assignments(const std::vector<std::string>& assignments,
                                    std::string source) {
    TomlFile file;
    file.source_ = std::move(source);
    for (std::string_view assignment : assignments) {
        if (assignment.find('=') == std::string_view::npos) {
            throw BadInput(file.place(0) + in_quotes(assignment) + " must be key=value");
        }
        const std::string_view key = take_until(assignment, '=');
        file.entries_.push_back(typed_value(trimmed(assignment)));
        file.entries_.back().key = lower_case(trimmed(key));
    }
    return file;
}

bool TomlFile::boolean(const TomlEntry& entry) const {
    if (const auto* flag = single<bool>(entry)) {
        return *flag;
    }
    throw mismatch(entry, "true or false");
}

std::int64_t TomlFile::integer(const TomlEntry& entry, std::int64_t min, std::int64_t max) const {
    std::optional<std::int64_t> whole;
    if (const auto* exact = single<std::int64_t>(entry)) {
        whole = *exact;
    } else if (const auto* real = single<double>(entry);
               real != nullptr && *real == std::floor(*real) && std::abs(*real) < 9e15) {
        whole = static_cast<std::int64_t>(*real);
    }
    if (!whole || *whole < min || *whole > max) {
        throw mismatch(entry,
                       "a whole number from " + std::to_string(min) + " to " + std::to_string(max));
    }
    return *whole;
}

double TomlFile::number(const TomlEntry& entry, double min, double max) const {
    if (entry.is_list || !within(number_of(entry.values.front()), min, max)) {
        throw mismatch(entry, "a number from " + number_text(min) + " to " + number_text(max));
    }
    return std::clamp(number_of(entry.values.front()), min, max);
}

std::string TomlFile::text(const TomlEntry& entry) const {
    if (const auto* string = single<std::string>(entry)) {
        return *string;
    }
    throw mismatch(entry, "text in quotes");
}

std::size_t TomlFile::choice(const TomlEntry& entry,
                             const std::vector<std::string>& choices) const {
    const auto* word = single<std::string>(entry);
    for (std::size_t i = 0; word != nullptr && i < choices.size(); ++i) {
        if (lower_case(choices[i]) == lower_case(trimmed(*word))) {
            return i;
        }
    }
    throw mismatch(entry, one_of(choices));
}

std::vector<std::string> TomlFile::texts(const TomlEntry& entry) const {
    std::vector<std::string> list;
    list.reserve(entry.values.size());
    for (const TomlScalar& value : entry.values) {
        list.push_back(text({entry.key, {value}, false, entry.line}));
    }
    return list;
}

std::vector<double> TomlFile::numbers(const TomlEntry& entry, std::size_t count, double min,
                                      double max) const {
    if (!entry.is_list || entry.values.size() != count) {
        throw mismatch(entry, "a list of " + std::to_string(count) + " numbers");
    }
    std::vector<double> list;
    list.reserve(count);
    for (const TomlScalar& value : entry.values) {
        list.push_back(number({entry.key, {value}, false, entry.line}, min, max));
    }
    return list;
}

BadInput TomlFile::error(const TomlEntry& entry, const std::string& why) const {
    return BadInput{place(entry.line) + entry.key + ' ' + why};
}

BadInput TomlFile::unknown_key(const TomlEntry& entry,
                               const std::vector<std::string>& known) const {
    return BadInput{place(entry.line) + unknown_key_message(entry.key, known)};
}

std::string TomlFile::place(int line) const {
    return source_ + (line > 0 ? ':' + std::to_string(line) : "") + ": ";
}

BadInput TomlFile::mismatch(const TomlEntry& entry, const std::string& wanted) const {
    return error(entry, "is " + shown(entry) + ", but must be " + wanted);
}

} // namespace surefoot::detail
