#include "trace_rows.hpp"

#include "character_access.hpp"
#include "game/schema.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <ostream>

namespace surefoot::lab_program {
namespace {

/// The columns that every game has, with the fields that they show.
constexpr std::array<std::pair<const char*, const char*>, 10> shared_columns{
    {{"x", "position.x"},
     {"y", "position.y"},
     {"z", "position.z"},
     {"vx", "velocity.x"},
     {"vy", "velocity.y"},
     {"vz", "velocity.z"},
     {"yaw", "yaw"},
     {"grounded", "grounded"},
     {"crouched", "crouched"},
     {"wall_jumps", "wall_jumps"}}};

/// Quoted, if CSV needs that.
std::string heading(const std::string& name) {
    std::string quoted = "\"";
    for (const char letter : name) {
        quoted.append(letter == '"' ? 2 : 1, letter);
    }
    return name.find_first_of(",\"\r\n") == std::string::npos ? name : quoted + '"';
}

void append_cell(std::string& row, const FieldInfo* field, const void* state) {
    const bool has_decimals = field != nullptr && detail::is_floating(field->type);
    const double number = field != nullptr ? field->read(state) : 0;
    std::array<char, 320> text{}; // holds any double
    const auto end = std::to_chars(text.data(), text.data() + text.size(), number,
                                   std::chars_format::fixed, has_decimals ? 6 : 0);
    const std::string_view digits(text.data(), end.ptr - text.data());
    row += ',';
    row += digits == "-0.000000" ? digits.substr(1) : digits;
}

} // namespace

TraceRows::TraceRows(const ProgramInfo& program) : game_(program.game()) {
    for (const auto& [name, field] : shared_columns) {
        before_hash_.push_back({name, game_.state.find(field)});
    }
    const bool is_character =
        detail::CharacterAccess::state(program, game_.state.defaults.data()) != nullptr;
    const ValueInfo& base = is_character ? value_info<CharacterState>() : value_info<Body>();
    for (const FieldInfo& field : game_.state.fields) {
        const FieldInfo* inherited = base.find(field.name);
        const auto shows_it = [&](const Column& column) { return column.field == &field; };
        if (field.built_in || (inherited != nullptr && !inherited->built_in) ||
            std::any_of(before_hash_.begin(), before_hash_.end(), shows_it)) {
            continue;
        }
        const auto has_its_name = [&](const Column& column) { return column.name == field.name; };
        const bool is_taken = field.name == "tick" || field.name == "hash" ||
                              std::any_of(before_hash_.begin(), before_hash_.end(), has_its_name);
        after_hash_.push_back({heading(is_taken ? "game." + field.name : field.name), &field});
    }
}

void TraceRows::print_header(std::ostream& out) const {
    out << "tick";
    for (const Column& column : before_hash_) {
        out << ',' << column.name;
    }
    out << ",hash";
    for (const Column& column : after_hash_) {
        out << ',' << column.name;
    }
    out << '\n';
}

void TraceRows::print_row(std::ostream& out, Tick tick, const void* state) const {
    std::string row = std::to_string(tick.number);
    for (const Column& column : before_hash_) {
        append_cell(row, column.field, state);
    }
    row += ',' + hash_text(game_.state.hash(state));
    for (const Column& column : after_hash_) {
        append_cell(row, column.field, state);
    }
    out << row << '\n';
}

std::string hash_text(std::uint64_t hash) {
    std::string text(16, '0');
    for (auto digit = text.rbegin(); digit != text.rend(); ++digit, hash >>= 4U) {
        *digit = "0123456789abcdef"[hash & 0xfU];
    }
    return text;
}

} // namespace surefoot::lab_program
